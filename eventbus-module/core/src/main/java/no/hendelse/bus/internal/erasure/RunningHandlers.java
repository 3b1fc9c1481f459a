package no.hendelse.bus.internal.erasure;

import java.util.Collection;
import java.util.List;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * Waits for handlers that may have read a person's data, on all nodes. A handler in a transaction holds a lock on its delivery,
 * and an external handler holds a lease. The caller may be a handler itself, and never waits for its own delivery.
 */
public record RunningHandlers(Database database) {
    private static final String IS_LEASED = "(leased_to is not null and due_at > clock_timestamp())";

    private static final String IS_OWN = """
            (leased_to is not distinct from :node
             and event_seq = any (array(select seq from eventbus.outbox_events where id = any (:handling::text[]))))""";

    private static final String UNSETTLED =
            "from eventbus.outbox_deliveries where event_seq = any (:seqs::bigint[]) and settled_at is null and not "
                    + IS_OWN;

    /** Locks deliveries in the order that a batch claims them in. A leased delivery must stay unlocked, or its attempt could not settle it. */
    private static final String LOCK =
            "select count(*) from (select %s and not %s order by position, subscriber for no key update) locked"
                    .formatted(UNSETTLED, IS_LEASED);

    private static final String COUNT = "select count(*) " + UNSETTLED;

    private static final String RUNNING = """
            select virtualtransaction from pg_locks
            where relation = 'eventbus.outbox_deliveries'::regclass and mode = 'RowExclusiveLock' and pid <> pg_backend_pid()
              and database = (select oid from pg_database where datname = current_database())
            union all
            select concat_ws(' ', subscriber, position, generation) from eventbus.outbox_deliveries where %s and not %s""".formatted(IS_LEASED, IS_OWN);

    /** Returns when every attempt that was running at the call has ended. */
    public void awaitAll() {
        List<String> running = sql(RUNNING).list(row -> row.getString(1));
        while (!running.isEmpty()) {
            database.pause();
            running.retainAll(sql(RUNNING).list(row -> row.getString(1)));
        }
    }

    /** Returns when no attempt runs on these events. No attempt begins on their deliveries until the caller's transaction ends. */
    void keepFrom(Collection<Long> seqs) {
        while (count(LOCK, seqs) < count(COUNT, seqs)) {
            database.pause();
        }
    }

    private long count(String statement, Collection<Long> seqs) {
        return sql(statement).withEach("seqs", seqs, seq -> seq).number();
    }

    private Sql sql(String statement) {
        return database.sql(statement).with("node", database.node()).with("handling", Cause.eventsInCall());
    }
}
