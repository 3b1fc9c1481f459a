package no.hendelse.bus.internal.run;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.ObjLongConsumer;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * Replays, backfills and rebuilds, each for one subscriber. They are handed over a window at a time, as it takes them, so
 * only in a rebuild does a new event wait behind more than a few windows. Every method works in the caller's transaction.
 */
public final class RunTable {
    private static final int WINDOW = 100;

    public enum Kind {
        REPLAY,
        BACKFILL,
        REBUILD
    }

    private static final String CREATE = """
            insert into eventbus.runs
                (kind, description, topics, subscriber, event_id, cause, picked, since, until, tenant_id, key, last_position, total)
            values (:kind, '', :topics::text[], :subscriber, :event_id, :cause, :picked::text[], :since::timestamptz,
                    :until::timestamptz, :tenant, :key, (select coalesce(max(position), 0) from eventbus.event_log), 0)
            returning id""";

    private static final String LOGGED = Scope.HISTORY + " join eventbus.event_log on event_seq = seq";

    /** A backfill ends with what had been relayed at its start. */
    private static final String COUNT_EVENTS = "select count(*) from " + LOGGED
            + " where position <= (select last_position from eventbus.runs where id = :id)";

    private static final String QUEUE = BulkChange.of(Scope.NOT_QUEUED, "queued_in = :id");

    private static final String DESCRIBE =
            "update eventbus.runs set description = :description, total = :total where id = :id";

    private static final String RUNNING = "select id from eventbus.runs where state = 'running' order by id";

    /** What fails or is held keeps its place in a backfill's window, which stops it from pouring history into a broken handler. */
    private static final String LOCK = """
            select r.*, d.*
            from eventbus.runs r,
                 lateral (select count(*) filter (where state = 'pending') as pending, count(*) as in_window, coalesce(min(position), r.cursor_position) as first
                          from eventbus.outbox_deliveries
                          where run = :id and settled_at is null
                            and state = any (case r.kind when 'replay' then '{pending}' else '{pending,failing,held}' end::text[])) d
            where id = :id and state = 'running'
            for no key update of r skip locked""";

    private static final String NEXT_DEAD = """
            select position, event_seq as seq from eventbus.outbox_deliveries
            where state = 'dead' and queued_in = :id and position > :after order by position limit :limit""";

    private static final String NEXT_EVENTS = "select position, seq from " + LOGGED
            + " where position > :after and position <= :last order by position limit :limit";

    /** One that died on a topic with no handler had given up its ordering key, and gets it back. */
    private static final String REPLAY = """
            update eventbus.outbox_deliveries d
            set state = 'pending', generation = generation + 1, replayed_after = attempts, run = :id,
                due_at = statement_timestamp(), died_at = null, alarmed = false,
                changed_at = statement_timestamp(), queued_in = null,
                ordering_key = coalesce(ordering_key, (select case when s.order_per_topic then e.topic else e.key end
                                                       from eventbus.outbox_events e, eventbus.subscribers s
                                                       where e.seq = d.event_seq and s.name = d.subscriber))
            where state || '' = 'dead' and subscriber = :subscriber and position in (
                select position from eventbus.outbox_deliveries
                where position = any (:positions::bigint[]) and subscriber = :subscriber
                order by position for no key update)
            returning position""";

    /** The new deliveries go at the tail, in the order that the events had. One that is still on its way is skipped. */
    private static final String BACKFILL = """
            insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at, run, event_position)
            select nextval('eventbus.positions'), name, seq, topic, ordering_key, '-infinity', :id,
                   (:positions::bigint[])[array_position(:seqs::bigint[], seq)]
            from (select s.name, e.seq, e.topic, case when s.order_per_topic then e.topic else e.key end as ordering_key
                  from eventbus.outbox_events e join eventbus.subscribers s on s.name = :subscriber
                  where e.seq = any (:seqs::bigint[])
                    and not exists (select from eventbus.outbox_deliveries d
                                    where d.event_seq = e.seq and d.subscriber = s.name
                                      and d.state not in ('delivered', 'discarded'))
                  order by array_position(:seqs::bigint[], e.seq) for key share of e) ordered
            returning position""";

    /**
     * Each delivery starts anew at its event's own position, so it comes before all later ones. It is touched, so that the
     * gate sees it. The bounds move on with the window, and keep lanes from what comes later.
     */
    private static final String REBUILD = """
            with bounds as (
                update eventbus.subscribers set rebuild_from = :from, rebuild_to = :to where name = :subscriber
            ), forgotten as (
                delete from eventbus.failed_attempts where position = any (:positions::bigint[]) and subscriber = :subscriber
            )
            insert into eventbus.outbox_deliveries as d
                (position, subscriber, event_seq, topic, ordering_key, due_at, run, event_position, generation)
            select position, s.name, seq, e.topic, case when s.order_per_topic then e.topic else e.key end, '-infinity', :id, position, 1
            from unnest(:positions::bigint[], :seqs::bigint[]) next (position, seq)
                 join eventbus.outbox_events e using (seq) join eventbus.subscribers s on s.name = :subscriber
            on conflict (position, subscriber) do update
            set state = 'pending', generation = d.generation + 1, ordering_key = excluded.ordering_key, due_at = excluded.due_at, run = :id,
                event_position = d.position, since = excluded.since, changed_at = excluded.changed_at, attempts = 0, replayed_after = 0,
                settled_at = null, discard_reason = null, died_at = null, alarmed = false, last_error = null, cause = null,
                queued_in = null, leased_to = null, unfinished_starts = null, throttled_ms = 0, probed = false, parked = false
            returning position""";

    private static final String LIFT_BOUNDS =
            "update eventbus.subscribers set rebuild_from = null, rebuild_to = null where name = :subscriber";

    /** What it counted and never found, such as a dead letter of a topic that was retired meanwhile, is skipped too. */
    private static final String ADVANCE = """
            update eventbus.runs
            set cursor_position = :after, exhausted = :exhausted,
                fed = case when :exhausted then greatest(total, fed + :found) else fed + :found end,
                skipped = skipped - :changed + case when :exhausted then greatest(total - fed, :found) else :found end
            where id = :id""";

    private static final String END = """
            update eventbus.runs set state = :state, ended_at = statement_timestamp() where id = :id and state = 'running'""";

    private final Database database;
    private final ObjLongConsumer<String> lanes;

    /** @param lanes wakes a subscriber for the deliveries from a position on */
    public RunTable(Database database, ObjLongConsumer<String> lanes) {
        this.database = database;
        this.lanes = lanes;
    }

    /**
     * Fixes what the run will go through, and hands over the first window at once, which for most replays is all.
     *
     * @param description its words, given how many it goes through
     * @return the run's id
     */
    public long start(Kind kind, Scope scope, LongFunction<String> description) {
        long id = scope.bind(database.sql(CREATE))
                .with("kind", kind.name().toLowerCase(Locale.ROOT))
                .first(row -> row.getLong("id"))
                .orElseThrow();
        Sql all = scope.bind(database.sql(kind == Kind.REPLAY ? QUEUE : COUNT_EVENTS))
                .with("id", id);
        long total = kind == Kind.REPLAY
                ? BulkChange.run(all)
                : all.first(row -> row.getLong(1)).orElseThrow();
        database.sql(DESCRIBE)
                .with("id", id)
                .with("description", description.apply(total))
                .with("total", total)
                .update();
        advance(id);

        return id;
    }

    /** What has been handed over still runs. False if it had ended already. */
    public boolean cancel(long id) {
        return end(id, "cancelled");
    }

    List<Long> running() {
        return database.sql(RUNNING).list(row -> row.getLong("id"));
    }

    /** {@code first} is the position at which its window begins. */
    private record Run(
            Kind kind,
            Scope scope,
            long after,
            long last,
            boolean exhausted,
            long pending,
            long inWindow,
            long first) {}

    private record Next(long position, long seq) {}

    /** Hands over the next window if there is room for it, or completes the run. Returns whether it did either. */
    boolean advance(long id) {
        return database.sql(LOCK)
                .with("id", id)
                .first(row -> new Run(
                        Kind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT)),
                        Scope.read(row),
                        row.getLong("cursor_position"),
                        row.getLong("last_position"),
                        row.getBoolean("exhausted"),
                        row.getLong("pending"),
                        row.getLong("in_window"),
                        row.getLong("first")))
                .map(run -> run.exhausted()
                        ? run.pending() == 0 && complete(id, run)
                        : run.inWindow() <= WINDOW && feed(id, run))
                .orElse(false);
    }

    private boolean feed(long id, Run run) {
        List<Next> next = run.scope()
                .bind(database.sql(run.kind() == Kind.REPLAY ? NEXT_DEAD : NEXT_EVENTS))
                .with("after", run.after())
                .with("id", id)
                .with("last", run.last())
                .with("limit", WINDOW)
                .list(row -> new Next(row.getLong("position"), row.getLong("seq")));
        long after = next.stream().mapToLong(Next::position).max().orElse(run.after());
        if (run.kind() == Kind.BACKFILL) {
            // Positions must commit in the order they are drawn, or the gate could let a later one pass.
            Relay.lock(database);
        }
        List<Long> changed = database.sql(
                        switch (run.kind()) {
                            case REPLAY -> REPLAY;
                            case BACKFILL -> BACKFILL;
                            case REBUILD -> REBUILD;
                        })
                .with("id", id)
                .with("from", run.first())
                .with("to", after)
                .with("subscriber", run.scope().subscriber())
                .withEach("positions", next, Next::position)
                .withEach("seqs", next, Next::seq)
                .list(row -> row.getLong("position"));
        database.sql(ADVANCE)
                .with("id", id)
                .with("after", after)
                .with("found", next.size())
                .with("changed", changed.size())
                .with("exhausted", next.size() < WINDOW)
                .update();
        if (!changed.isEmpty()) {
            wakeAfterCommit(run, Collections.min(changed));
        }
        return true;
    }

    private boolean complete(long id, Run run) {
        if (run.kind() == Kind.REBUILD) {
            run.scope().bind(database.sql(LIFT_BOUNDS)).update();
            wakeAfterCommit(run, run.after());
        }
        return end(id, "completed");
    }

    private void wakeAfterCommit(Run run, long from) {
        database.afterCommit(() -> lanes.accept(requireNonNull(run.scope().subscriber()), from));
    }

    private boolean end(long id, String state) {
        return database.sql(END).with("id", id).with("state", state).update() == 1;
    }
}
