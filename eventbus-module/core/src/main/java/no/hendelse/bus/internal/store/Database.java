package no.hendelse.bus.internal.store;

import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;

/**
 * One environment's database. Use it only inside a transaction: outside one, the server keeps the connection out of
 * the pool for as long as the request or thread lives.
 */
public final class Database {
    private static final Duration LONGEST_STATEMENT = Duration.ofSeconds(20);

    /** So that PostgreSQL's own timeout comes first, where it can be heard. */
    private static final Duration NETWORK_MARGIN = Duration.ofSeconds(3);

    /** The bus's own transactions never pause, so one that does belongs to a frozen node, and its locks must go. */
    private static final String LIMIT = """
            select set_config('idle_in_transaction_session_timeout', '10s', true),
                   set_config('statement_timeout', :statement_ms::text, true)""";

    private final Environment environment;
    private final String node;
    private final DataSource dataSource;
    private final UserTransaction transaction;
    private final TransactionSynchronizationRegistry registry;
    private final Contact contact = new Contact();

    /** Lets another thread end a transaction and free its place in the pool, whatever its own thread is doing. */
    @FunctionalInterface
    public interface Abort {
        void run();
    }

    Database(
            Environment environment,
            String node,
            DataSource dataSource,
            UserTransaction transaction,
            TransactionSynchronizationRegistry registry) {
        this.environment = environment;
        this.node = node;
        this.dataSource = dataSource;
        this.transaction = transaction;
        this.registry = registry;
    }

    public Environment environment() {
        return environment;
    }

    /** The id of this deployment, which is new at every start. */
    public String node() {
        return node;
    }

    public Contact contact() {
        return contact;
    }

    public Sql sql(String statement) {
        return new Sql(dataSource, statement);
    }

    /** Does the work in the caller's transaction, or else in one of its own. */
    public <T> T inTransaction(Supplier<T> work) {
        if (registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
            return work.get();
        }
        return inNewTransaction(LONGEST_STATEMENT, abort -> {
            sql(LIMIT).with("statement_ms", LONGEST_STATEMENT.toMillis()).run();
            return work.get();
        });
    }

    public void inTransaction(Runnable work) {
        inTransaction(() -> {
            work.run();
            return true;
        });
    }

    /**
     * Unlike {@code @Transactional}, this throws whenever the work was not committed.
     *
     * @param patience how long one step may take, such as a statement or a handler
     */
    public <T> T inNewTransaction(Duration patience, Function<Abort, T> work) {
        try {
            // Only a last resort: a wait for the pool or a lock must not eat into a handler's time.
            transaction.setTransactionTimeout(
                    Math.toIntExact(patience.multipliedBy(3).plusMinutes(1).toSeconds()));
            transaction.begin();
            transaction.setTransactionTimeout(0);
            try {
                T result;
                try (Connection connection = connect(patience.plus(NETWORK_MARGIN))) {
                    result = work.apply(() -> abort(connection));
                }
                if (transaction.getStatus() == Status.STATUS_MARKED_ROLLBACK) {
                    throw new IllegalStateException(
                            "The transaction was marked for rollback, perhaps by a JPA error or a"
                                    + " @Transactional method whose exception was swallowed");
                }
                transaction.commit();
                return result;
            } finally {
                if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
                    transaction.rollback();
                }
            }
        } catch (NotSupportedException
                | RollbackException
                | HeuristicMixedException
                | HeuristicRollbackException
                | SystemException
                | SQLException e) {
            throw new DatabaseFailure(e);
        }
    }

    /** A connection that fails when it gets no answer. One that stalls without closing would otherwise wait for ever. */
    Connection connect(Duration patience) throws SQLException {
        Connection connection = dataSource.getConnection();
        try {
            connection.setNetworkTimeout(Runnable::run, Math.toIntExact(patience.toMillis()));
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException closedAlready) {
            // Its transaction has ended, which is all that was wanted.
        }
    }

    /** Runs the action as the current transaction commits, after its observers. If it throws, nothing commits. */
    public void beforeCommit(Runnable action) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                action.run();
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }

    /** Runs the action once the current transaction has committed. */
    public void afterCommit(Runnable action) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    action.run();
                }
            }
        });
    }
}
