package no.hendelse.bus.support;

import java.sql.SQLException;
import java.util.List;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.errors.ErrorText;

/** Finds each environment's data source. */
public final class DataSources {
    private static final Setting LIVE = Setting.named("datasource");
    private static final Setting SANDBOX = Setting.of(Environment.SANDBOX, "datasource");

    private DataSources() {}

    /** Live, and sandbox if it has a data source. */
    public static List<Environment> environments() {
        return SANDBOX.find().isPresent() ? List.of(Environment.values()) : List.of(Environment.LIVE);
    }

    /** Whether this, or a cause of it, is what the driver or the pool throws when the database is away, as opposed to a bad statement. */
    public static boolean isUnreachable(Throwable failure) {
        return ErrorText.causes(failure).stream()
                .anyMatch(cause -> cause instanceof SQLException sql
                        && sql.getSQLState() != null
                        && (sql.getSQLState().startsWith("08")
                                || sql.getSQLState().startsWith("57P")));
    }

    @SuppressWarnings("BanJNDI") // The name is the host's own setting.
    public static DataSource of(Environment environment) {
        Setting setting = environment == Environment.LIVE ? LIVE : SANDBOX;
        String name = environment == Environment.LIVE
                ? setting.find().orElse("java:comp/DefaultDataSource")
                : setting.require();
        try {
            return InitialContext.doLookup(name);
        } catch (NamingException e) {
            throw setting.invalid("must be the JNDI name of a PostgreSQL data source, and looking up " + name
                    + " failed: " + e.getMessage());
        }
    }
}
