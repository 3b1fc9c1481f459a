package no.hendelse.bus.internal.server;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Fails if PostgreSQL has aborted a transaction. After a swallowed SQL error, PostgreSQL turns COMMIT into a silent rollback, but
 * refuses any other statement. Asking the driver, which knows the state from the last reply, saves that statement and a tenth of a delivery's time.
 */
public final class AbortCheck {
    /** Null behind a driver that hides PostgreSQL's own. */
    private volatile @Nullable Method transactionState;

    private volatile boolean looked;

    public void requireAlive(Connection connection) {
        if (!isKnownToBeOpen(connection)) {
            new Sql(connection, "select 1").run();
        }
    }

    private boolean isKnownToBeOpen(Connection connection) {
        try {
            if (!looked) {
                transactionState = find(connection).orElse(null);
                looked = true;
            }
            Method state = transactionState;
            Object known = state == null ? null : state.invoke(connection.unwrap(state.getDeclaringClass()));
            return String.valueOf(known).equals("OPEN");
        } catch (SQLException | ReflectiveOperationException e) {
            throw new DatabaseFailure(e);
        }
    }

    /** The server keeps the driver in a class loader of its own. An SQL array is the only object of the driver's that no pool wraps, so it leads to that loader. */
    private static Optional<Method> find(Connection connection) throws SQLException {
        ClassLoader driver =
                connection.createArrayOf("text", new String[0]).getClass().getClassLoader();
        try {
            Class<?> own = Class.forName("org.postgresql.core.BaseConnection", false, driver);
            return connection.isWrapperFor(own) ? Optional.of(own.getMethod("getTransactionState")) : Optional.empty();
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }
}
