package no.hendelse.bus.internal.store;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.server.AbortCheck;
import no.hendelse.bus.internal.server.Quirks;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.bus.spi.Sql;

/**
 * One environment's database. Use it only inside a transaction: outside one, the server keeps the connection out of
 * the pool for as long as the request or thread lives.
 */
public final class Database {
    private static final Duration LONGEST_STATEMENT = Duration.ofSeconds(20);

    /**
     * Begins each of the bus's transactions, in the round trip of its first statement. The relay and the claims must see what
     * a lock's last holder has committed, whatever isolation the database or the pool has as its default.
     */
    public static final String BEGIN = "set transaction isolation level read committed;\n";

    private static final String ROLL_BACK = "hendelse.roll-back";

    /** The bus's own transactions never stand idle. An idle transaction belongs to a frozen node, so PostgreSQL is to end it and free its locks. */
    private static final String LIMIT = BEGIN
            + "select set_config('idle_in_transaction_session_timeout', '10s', true), set_config('statement_timeout', '20s', true)";

    /**
     * Goes before a statement that runs all the time, in {@link #inBareTransaction}. It sets the same timeouts in the
     * statement's own round trip. It also has the statement planned once and on its indexes, whatever the tables hold then.
     */
    public static final String HOT = LIMIT + """
            , set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true)
            , set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true);
            """;

    /** JIT is off, since compiling a plan to machine code takes longer than any of the bus's statements runs. */
    private static final String PLAN_EACH_TIME =
            LIMIT + ", set_config('plan_cache_mode', 'force_custom_plan', true), set_config('jit', 'off', true)";

    private final Environment environment;
    private final String node;
    private final DataSource dataSource;
    private final UserTransaction transaction;
    private final TransactionSynchronizationRegistry registry;
    private final Contact contact = new Contact();
    private final Disk disk = new Disk();
    private final AbortCheck abortCheck = new AbortCheck();

    /** The connections of the bus's transactions, with the {@link System#nanoTime()} at which each was taken. */
    private final Map<Abort, Long> open = new ConcurrentHashMap<>();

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

    public Disk disk() {
        return disk;
    }

    /** Throws if the failure came of a full disk, and this database's is full. Call it in a transaction. */
    public void requireRoomAfter(Throwable failure) {
        disk.hearOf(failure);
        withConnection(disk::requireRoom);
    }

    public Sql sql(String statement) {
        // Asking the pool again for a transaction's connection takes time, so the bus's transactions keep theirs.
        return registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION
                        && registry.getResource(this) instanceof Connection own
                ? new Sql(own, statement)
                : new Sql(dataSource, statement);
    }

    /** Waits a moment in a transaction. The database does the waiting, since PostgreSQL ends a transaction that stands idle. */
    public void pause() {
        sql("select pg_sleep(0.02)").run();
    }

    /** Throws if the current transaction has had an SQL error, and so cannot commit. */
    public void requireAlive() {
        withConnection(abortCheck::requireAlive);
    }

    private void withConnection(Consumer<Connection> work) {
        if (registry.getResource(this) instanceof Connection own) {
            work.accept(own);
            return;
        }
        try (Connection lent = dataSource.getConnection()) {
            work.accept(lent);
        } catch (SQLException e) {
            throw new DatabaseFailure(e);
        }
    }

    /** Does the work in the caller's transaction, or else in one of its own. */
    public <T> T inTransaction(Supplier<T> work) {
        return joinOrBegin(LIMIT, work);
    }

    private <T> T joinOrBegin(String settings, Supplier<T> work) {
        if (registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
            return work.get();
        }
        return inBareTransaction(() -> {
            sql(settings).run();
            return work.get();
        });
    }

    /** A new transaction, for work whose first statement begins with {@link #HOT}. */
    public <T> T inBareTransaction(Supplier<T> work) {
        return inNewTransaction(LONGEST_STATEMENT, abort -> work.get());
    }

    /** For statements whose best plan depends on their values, such as those with optional filters. */
    public <T> T withFreshPlans(Supplier<T> work) {
        return joinOrBegin(PLAN_EACH_TIME, work);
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
            try (Connection connection = dataSource.getConnection()) {
                registry.putResource(this, connection);
                return commitOrRollBack(work, () -> Quirks.abort(connection));
            } finally {
                rollBackIfActive();
            }
        } catch (RuntimeException e) {
            disk.hearOf(e);
            throw e;
        } catch (Exception e) {
            disk.hearOf(e);
            throw new DatabaseFailure(e);
        }
    }

    private <T> T commitOrRollBack(Function<Abort, T> work, Abort abort) throws Exception {
        open.put(abort, System.nanoTime());
        try (AutoCloseable unusedEntry = () -> open.remove(abort);
                AutoCloseable unusedEnd = this::rollBackIfActive) {
            T result = work.apply(abort);
            if (registry.getResource(ROLL_BACK) != null) {
                return result;
            }
            if (transaction.getStatus() == Status.STATUS_MARKED_ROLLBACK) {
                throw new IllegalStateException("The transaction was marked for rollback, perhaps by a JPA error or a"
                        + " @Transactional method whose exception was swallowed");
            }
            transaction.commit();
            return result;
        }
    }

    /** Has the current {@link #inNewTransaction} end with a rollback, and still return its work's result. */
    public void rollBack() {
        registry.putResource(ROLL_BACK, true);
    }

    private void rollBackIfActive() throws SystemException {
        if (transaction.getStatus() != Status.STATUS_NO_TRANSACTION) {
            transaction.rollback();
        }
    }

    /**
     * Ends the bus's transactions that have been open for this long. A network timeout on each would be simpler, but
     * Liberty then resets the connection with a statement that leaves it idle in a transaction.
     */
    void abortOlderThan(Duration age) {
        long limit = System.nanoTime() - age.toNanos();
        open.entrySet().stream()
                .filter(began -> began.getValue() - limit < 0)
                .forEach(old -> old.getKey().run());
    }

    /** Lends a connection outside any transaction, for as long as the work takes. */
    void onOwnConnection(ConnectionWork work) throws Exception {
        try (Connection connection = dataSource.getConnection()) {
            work.run(connection);
        } finally {
            Quirks.returnConnections(transaction);
        }
    }

    interface ConnectionWork {
        void run(Connection connection) throws SQLException;
    }

    /** Has the commit throw after an SQL error. Call it after the handler, so that the check follows what the handler has left for the commit, such as JPA's flush. */
    public void checkAtCommit() {
        registry.registerInterposedSynchronization(new AroundCommit(this::requireAlive, () -> {}));
    }

    /** Runs the action once the current transaction has committed. */
    public void afterCommit(Runnable action) {
        registry.registerInterposedSynchronization(new AroundCommit(() -> {}, action));
    }

    private record AroundCommit(Runnable before, Runnable after) implements Synchronization {
        @Override
        public void beforeCompletion() {
            before.run();
        }

        @Override
        public void afterCompletion(int status) {
            if (status == Status.STATUS_COMMITTED) {
                after.run();
            }
        }
    }
}
