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
import java.time.Duration;
import java.util.function.Supplier;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;

/**
 * One environment's database. Use it only inside a transaction: outside one, the server keeps the connection out of
 * the pool for as long as the request or thread lives.
 */
public final class Database {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final Environment environment;
    private final DataSource dataSource;
    private final UserTransaction transaction;
    private final TransactionSynchronizationRegistry registry;

    Database(
            Environment environment,
            DataSource dataSource,
            UserTransaction transaction,
            TransactionSynchronizationRegistry registry) {
        this.environment = environment;
        this.dataSource = dataSource;
        this.transaction = transaction;
        this.registry = registry;
    }

    public Environment environment() {
        return environment;
    }

    public Sql sql(String statement) {
        return new Sql(dataSource, statement);
    }

    /** Does the work in the caller's transaction, or else in one of its own. */
    public <T> T inTransaction(Supplier<T> work) {
        return registry.getTransactionStatus() == Status.STATUS_NO_TRANSACTION
                ? inNewTransaction(TIMEOUT, work)
                : work.get();
    }

    public void inTransaction(Runnable work) {
        inTransaction(() -> {
            work.run();
            return true;
        });
    }

    /** Unlike {@code @Transactional}, this throws whenever the work was not committed. */
    public <T> T inNewTransaction(Duration timeout, Supplier<T> work) {
        try {
            transaction.setTransactionTimeout(Math.toIntExact(timeout.toSeconds() + 1));
            transaction.begin();
            transaction.setTransactionTimeout(0);
            try {
                T result = work.get();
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
                | SystemException e) {
            throw new DatabaseFailure(e);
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
