package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Sql;

/**
 * Makes a dead letter of a delivery whose handler ends the JVM. Such an attempt records nothing, so one that may have
 * been through a crash commits a mark before it starts. Those with an unfinished start run one at a time on a node,
 * so that a crash is not held against its neighbours.
 */
final class StartMarks {
    private static final int FATAL = 3;
    private static final Duration UNTIL_ALONE = Duration.ofSeconds(1);
    private static final String CAUSE = "The server stopped " + FATAL + " times in the middle of this delivery."
            + " Its handler may call System.exit, crash in native code or run out of memory";

    /** One for both environments, since a crash ends both. */
    private static final Semaphore ALONE = new Semaphore(1);

    /** This node's own mark is from an attempt that an outage ended, since the node still runs. */
    private static final String UNFINISHED = """
            select coalesce(cardinality(array_remove(unfinished_starts, :node)), 0)
            from eventbus.outbox_deliveries
            where position = :position and subscriber = :subscriber and generation = :generation
              and state in ('pending', 'failing')
            for no key update""";

    private static final String MARK = """
            update eventbus.outbox_deliveries set unfinished_starts = array_remove(unfinished_starts, :node) || :node::text
            where position = :position and subscriber = :subscriber and generation = :generation""";

    private static final String UNMARK = """
            update eventbus.outbox_deliveries set unfinished_starts = array_remove(unfinished_starts, :node)
            where position = :position and subscriber = :subscriber and :node = any (unfinished_starts)""";

    private final Database database;
    private final Failures failures;
    private final Wakeups wakeups;

    StartMarks(Database database, Failures failures, Wakeups wakeups) {
        this.database = database;
        this.failures = failures;
        this.wakeups = wakeups;
    }

    /** One attempt's mark. Close it when the attempt has ended or is given up on. */
    final class Start implements AutoCloseable {
        private final AtomicBoolean alone = new AtomicBoolean();
        private boolean marked;

        /** False if the attempt must not be made: the delivery has moved on, must wait, or is now dead. */
        boolean mark(Ticket ticket) {
            return database.inTransaction(() -> statement(UNFINISHED, ticket)
                    .first(row -> row.getInt(1))
                    .map(unfinished -> decide(ticket, unfinished))
                    .orElse(false));
        }

        /** For when no attempt began after all. */
        void unmark(Ticket ticket) {
            if (marked) {
                statement(UNMARK, ticket).update();
            }
        }

        private boolean decide(Ticket ticket, int unfinished) {
            if (unfinished >= FATAL) {
                failures.fail(ticket, new ErrorText(CAUSE, CAUSE), Optional.empty());
            } else if (unfinished > 0 && !ALONE.tryAcquire()) {
                failures.postpone(ticket, UNTIL_ALONE);
            } else {
                alone.set(unfinished > 0);
                marked = statement(MARK, ticket).update() == 1;
                return marked;
            }
            database.afterCommit(() -> wakeups.wake(database.environment()));
            return false;
        }

        @Override
        public void close() {
            if (alone.getAndSet(false)) {
                ALONE.release();
            }
        }
    }

    private Sql statement(String text, Ticket ticket) {
        return ticket.bind(database.sql(text)).with("node", database.node());
    }
}
