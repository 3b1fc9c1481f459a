package no.hendelse.launcher;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Set;

/** A pooler in transaction mode, such as PgBouncer, that lends one session to many clients and mixes up their prepared statements. */
final class Pooler {
    private static final String PARAMETER = "prepareThreshold=";

    /** A prepared statement exists already, or is missing. */
    private static final Set<String> MIXED_UP = Set.of("42P05", "26000");

    private Pooler() {}

    /** Turns the driver's prepared statements off if this environment's database is behind one. */
    static void adaptTo(String environment, Settings settings) throws SQLException {
        String name = environment + "_DB_URL";
        String url = settings.require(name);
        String extended = url + (url.contains("?") ? "&" : "?") + PARAMETER;
        if (url.contains(PARAMETER)) {
            return;
        }
        String user = settings.require(environment + "_DB_USER");
        String password = settings.require(environment + "_DB_PASSWORD");
        // Each names its first statement S_1, and the second is lent the session that the first has just left.
        try (Connection one = DriverManager.getConnection(extended + 1, user, password);
                Connection other = DriverManager.getConnection(extended + 1, user, password);
                PreparedStatement first = one.prepareStatement("select 1");
                PreparedStatement second = other.prepareStatement("select 1")) {
            for (int i = 0; i < 3; i++) {
                first.execute();
                second.execute();
            }
        } catch (SQLException e) {
            if (!MIXED_UP.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            settings.put(name, extended + 0);
            System.out.println(Settings.PREFIX + name + " leads to a pooler that keeps no prepared statements, so "
                    + PARAMETER + "0 is added to it.");
        }
    }
}
