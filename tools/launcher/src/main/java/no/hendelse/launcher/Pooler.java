package no.hendelse.launcher;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;

/** A pooler in transaction mode, such as PgBouncer, that lends one session to many clients and mixes up their prepared statements. */
final class Pooler {
    private static final String PARAMETER = "prepareThreshold=";

    /** A prepared statement exists already, or is missing. */
    private static final Set<String> MIXED_UP = Set.of("42P05", "26000");

    private static final int ROUNDS = 20;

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
        if (mixesUp(extended + 1, user, password)) {
            settings.put(name, extended + 0);
            System.out.println(Settings.PREFIX + name + " leads to a pooler that keeps no prepared statements, so "
                    + PARAMETER + "0 is added to it.");
        }
    }

    /**
     * Two clients each name their first statement S_1, and the second is lent the session that the first has just left. If another
     * node has that session at the moment, both statements are prepared without an error, and only their answers show the mix-up.
     */
    private static boolean mixesUp(String url, String user, String password) throws SQLException {
        try (Connection one = DriverManager.getConnection(url, user, password);
                Connection other = DriverManager.getConnection(url, user, password);
                PreparedStatement first = one.prepareStatement("select 1");
                PreparedStatement second = other.prepareStatement("select 2")) {
            for (int i = 0; i < ROUNDS; i++) {
                if (answer(first) != 1 || answer(second) != 2) {
                    return true;
                }
            }
            return false;
        } catch (SQLException e) {
            if (!MIXED_UP.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            return true;
        }
    }

    private static int answer(PreparedStatement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery()) {
            return row.next() ? row.getInt(1) : 0;
        }
    }
}
