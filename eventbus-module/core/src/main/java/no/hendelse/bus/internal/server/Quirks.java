package no.hendelse.bus.internal.server;

import jakarta.transaction.NotSupportedException;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.SQLException;

/** Workarounds, each for one server's connection pool or class loader. Each is harmless on the other servers. */
public final class Quirks {
    private Quirks() {}

    /** WildFly's pool drops a connection only after an unchecked exception, so this throws one there. On Liberty the exception would harm the pool. */
    public static void abort(Connection connection) {
        try {
            connection.abort(abortion -> {
                abortion.run();
                if (connection.getClass().getName().startsWith("org.jboss.jca.")) {
                    throw new IllegalStateException(
                            "Hendelse has aborted this connection, whose work did not end in time");
                }
            });
        } catch (SQLException ended) {
            // The connection has ended, which is all that was wanted.
        }
    }

    /** Liberty keeps a closed connection for its thread, even a broken one, until the thread begins a transaction. */
    public static void returnConnections(UserTransaction transaction) throws NotSupportedException, SystemException {
        transaction.begin();
        transaction.rollback();
    }

    /** Given Liberty's own class loader, Flyway takes a special route that fails in a folder with a space in its name. */
    public static ClassLoader plainClassLoader() {
        return new ClassLoader(Thread.currentThread().getContextClassLoader()) {};
    }
}
