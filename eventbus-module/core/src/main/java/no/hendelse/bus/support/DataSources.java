package no.hendelse.bus.support;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import javax.transaction.xa.XAException;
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

    /**
     * Whether the failure, or a cause of it, says that the database cannot work for now, as opposed to a bad statement. The database is away
     * (08, 57P), out of disk, memory or connections (53), failing to read or write (58), or read-only (25006).
     */
    public static boolean isOutage(Throwable failure) {
        return hasState(failure, "(08|57P|53|58|25006).*");
    }

    /** Whether the failure, or a cause of it, has an SQL state that matches the regular expression. */
    public static boolean hasState(Throwable failure, String states) {
        return states(failure).anyMatch(state -> state.matches(states));
    }

    /** The SQL states of the failure and its causes. */
    public static Stream<String> states(Throwable failure) {
        // WildFly's transaction manager keeps the reason for a failed commit as a suppressed exception.
        return ErrorText.causes(failure).stream()
                .flatMap(cause -> Stream.concat(
                        Stream.of(cause),
                        Stream.of(cause.getSuppressed())
                                .filter(XAException.class::isInstance)
                                .map(ErrorText::root)))
                .flatMap(cause ->
                        cause instanceof SQLException sql ? Stream.ofNullable(sql.getSQLState()) : Stream.empty());
    }

    /** The JNDI name of the environment's data source. */
    public static String nameOf(Environment environment) {
        return environment == Environment.LIVE ? LIVE.find().orElse("java:comp/DefaultDataSource") : SANDBOX.require();
    }

    @SuppressWarnings("BanJNDI") // The name is the host's own setting.
    public static DataSource of(Environment environment) {
        Setting setting = environment == Environment.LIVE ? LIVE : SANDBOX;
        String name = nameOf(environment);
        try {
            return InitialContext.doLookup(name);
        } catch (NamingException e) {
            throw setting.invalid("must be the JNDI name of a PostgreSQL data source, and looking up " + name
                    + " failed: " + e.getMessage());
        }
    }
}
