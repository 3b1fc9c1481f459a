package no.hendelse.bus.internal.outbox;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/** The statements about jobs. A job is an event that may have a due time, and the relay leaves it alone until then. */
final class JobTable {
    /** A settled job's unique key is freed by the next job that wants it. Freeing it as the job settles would cost every delivery a statement. */
    private static final String FREE_UNIQUE_KEY = """
            update eventbus.outbox_events e set unique_key = null
            where topic = :topic and unique_key = :unique_key and not exists (select from eventbus.unrelayed u where u.seq = e.seq)
              and not exists (select from eventbus.outbox_deliveries d where d.event_seq = e.seq and d.settled_at is null)""";

    private static final String HOLDER =
            "select id from eventbus.outbox_events where topic = :topic and unique_key = :unique_key";

    /** The lock keeps the relay from making the job's delivery meanwhile, or waits until the relay has made it. */
    private static final String LOCK = """
            select seq, (select seq from eventbus.unrelayed u where u.seq = e.seq for update)
            from eventbus.outbox_events e where id = :id and is_job for no key update""";

    /** Null while the row is locked. Waiting for a handler's lock would hold up the caller, and could deadlock with it. */
    private static final String HAS_STARTED = """
            select (select started or attempts > 0 from eventbus.outbox_deliveries mine
                    where (mine.position, mine.subscriber) = (d.position, d.subscriber) for update skip locked)
            from eventbus.outbox_deliveries d
            where event_seq = :seq""";

    /** The bus's own locks last milliseconds. A lock that outlasts this many pauses is a handler's. */
    private static final int LOCKED_TRIES = 10;

    /** A job that waits for its tenant's turn has not started, and may yet hold later deliveries. */
    private static final String BLOCKS =
            "select subscriber, ordering_key from eventbus.outbox_deliveries where event_seq = :seq and generation > 0 and ordering_key is not null";

    private static final String DELETE = "delete from eventbus.outbox_events where seq = :seq";

    private final Database database;

    JobTable(Database database) {
        this.database = database;
    }

    /** Returns the new job's id, or the id of an unsettled job that has the same unique key. */
    String insert(FiredEvent job) {
        UnaryOperator<Sql> bound =
                sql -> sql.with("topic", job.envelope().topic()).with("unique_key", job.uniqueKey());
        while (true) {
            if (job.uniqueKey() != null) {
                bound.apply(database.sql(FREE_UNIQUE_KEY)).update();
            }
            Optional<String> standing = FiredEvent.insert(database, List.of(job)) == 1
                    ? Optional.of(job.envelope().id())
                    : bound.apply(database.sql(HOLDER)).first(row -> row.getString("id"));
            // Empty only if the holder was cancelled between the two statements.
            if (standing.isPresent()) {
                return standing.get();
            }
        }
    }

    boolean cancel(String id) {
        return database.sql(LOCK)
                .with("id", id)
                .first(row -> row.getLong("seq"))
                .filter(seq -> !hasStarted(seq))
                .map(this::delete)
                .orElse(false);
    }

    private boolean delete(long seq) {
        Map<String, String> blocked =
                database.sql(BLOCKS).with("seq", seq).map("subscriber", row -> row.getString("ordering_key"));
        boolean deleted = database.sql(DELETE).with("seq", seq).update() == 1;
        blocked.forEach(new DeliveryTable(database)::releaseFirst);
        return deleted;
    }

    private boolean hasStarted(long seq) {
        for (int tries = 0; tries < LOCKED_TRIES; tries++) {
            Optional<Boolean> started = database.sql(HAS_STARTED)
                    .with("seq", seq)
                    .first(row -> Optional.ofNullable(row.getObject(1, Boolean.class)))
                    .orElse(Optional.of(false));
            if (started.isPresent()) {
                return started.get();
            }
            database.pause();
        }
        return true;
    }
}
