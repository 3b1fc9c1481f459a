package no.hendelse.bus.internal.run;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.function.ObjLongConsumer;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventSteps;
import org.jspecify.annotations.Nullable;

/**
 * A run is a replay, backfill or rebuild for one subscriber. It hands over a window of 100 events at a time, as fast as the subscriber
 * handles them. So a new event waits behind a few windows at most, except in a rebuild. Every method works in the caller's transaction.
 */
public final class RunTable {
    public static final int WINDOW = 100;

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

    /** A backfill ends with what had been relayed at its start. */
    private static final String COUNT_EVENTS = """
            select count(*) from %s
            where seq not in (select event_seq from eventbus.event_log
                              where position > (select last_position from eventbus.runs where id = :id))""".formatted(Scope.STEP_OF_HISTORY);

    private static final String DESCRIBE =
            "update eventbus.runs set description = :description, total = :total where id = :id";

    private static final String RUNNING = "select id from eventbus.runs where state = 'running' order by id";

    /** A failing or held delivery still takes room in a backfill's window, so a backfill cannot pour history into a broken handler. */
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

    private static final String NEXT_EVENTS = """
            select position, seq from %s join eventbus.event_log on event_seq = seq
            where position > :after and position <= :last order by position limit :limit""".formatted(Scope.HISTORY);

    private static final String NEXT_POSITION =
            "select position from eventbus.event_log where position > :after order by position limit 1";

    /** A rebuild's bounds move on with its window, and keep lanes from the deliveries that come later. */
    private static final String SET_BOUNDS =
            "update eventbus.subscribers set rebuild_from = :from::bigint, rebuild_to = :to::bigint where name = :subscriber";

    /** Events that the run counted at its start and never found count as skipped, such as dead letters of a topic that was retired meanwhile. */
    private static final String ADVANCE = """
            update eventbus.runs
            set cursor_position = :after, exhausted = :exhausted,
                fed = case when :exhausted then greatest(total, fed + :found) else fed + :found end,
                skipped = skipped - :changed + case when :exhausted then greatest(total - fed, :found) else :found end
            where id = :id""";

    private static final String END = """
            update eventbus.runs set state = :state, ended_at = statement_timestamp() where id = :id and state = 'running'""";

    private final Database database;
    private final DeliveryTable deliveries;
    private final ObjLongConsumer<String> lanes;

    /** @param lanes wakes a subscriber for the deliveries from a position on */
    public RunTable(Database database, ObjLongConsumer<String> lanes) {
        this.database = database;
        this.deliveries = new DeliveryTable(database);
        this.lanes = lanes;
    }

    /**
     * Fixes what the run will go through, and hands over the first window at once, which for most replays is the whole run.
     *
     * @param description makes the run's description from the number of events in the run
     * @return the run's id
     */
    public long start(Kind kind, Scope scope, LongFunction<String> description) {
        long id = scope.bind(database.sql(CREATE))
                .with("kind", kind.name().toLowerCase(Locale.ROOT))
                .number();
        long total = kind == Kind.REPLAY ? deliveries.queue(scope, id) : countEvents(scope, id);
        database.sql(DESCRIBE)
                .with("id", id)
                .with("description", description.apply(total))
                .with("total", total)
                .update();
        if (kind == Kind.REBUILD) {
            // A lane may have read deliveries that were relayed during this start, and must not run those first.
            // The relay is locked as late as possible, since every subscriber waits for the relay.
            Relay.lock(database);
            deliveries.renew(requireNonNull(scope.subscriber()), requireNonNull(scope.topics()));
        }
        advance(id);
        return id;
    }

    private long countEvents(Scope scope, long id) {
        LongAdder count = new LongAdder();
        EventSteps.forEach(
                database, scope.bind(database.sql(COUNT_EVENTS)).with("id", id), step -> count.add(step.number()));
        return count.sum();
    }

    /** Deliveries that have been handed over still run. Returns false if the run had already ended. */
    public boolean cancel(long id) {
        return end(id, "cancelled");
    }

    List<Long> running() {
        return database.sql(RUNNING).list(row -> row.getLong("id"));
    }

    /** {@code first} is the position at which the run's current window begins. */
    private record Run(
            Kind kind,
            Scope scope,
            long after,
            long last,
            boolean exhausted,
            long pending,
            long inWindow,
            long first) {}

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

    /** The last position that the next window may have. A rare topic's next events can be millions of positions away. */
    private long reach(Run run) {
        return run.kind() == Kind.REPLAY
                ? run.last()
                : database.sql(NEXT_POSITION)
                        .with("after", run.after())
                        .first(row -> Math.min(run.last(), row.getLong(1) + EventSteps.STEP))
                        .orElse(run.last());
    }

    private boolean feed(long id, Run run) {
        long reach = reach(run);
        List<DeliveryTable.Logged> next = run.scope()
                .bind(database.sql(run.kind() == Kind.REPLAY ? NEXT_DEAD : NEXT_EVENTS))
                .with("after", run.after())
                .with("id", id)
                .with("last", reach)
                .with("limit", WINDOW)
                .list(row -> new DeliveryTable.Logged(row.getLong("position"), row.getLong("seq")));
        boolean exhausted = next.size() < WINDOW && reach == run.last();
        long after = next.size() < WINDOW && !exhausted
                ? reach
                : next.stream().mapToLong(DeliveryTable.Logged::position).max().orElse(run.after());
        String subscriber = requireNonNull(run.scope().subscriber());
        List<Long> changed = switch (run.kind()) {
            case REPLAY -> deliveries.replay(subscriber, id, next);
            case BACKFILL -> {
                // Positions must commit in the order they are drawn, or a later delivery could overtake an earlier one.
                Relay.lock(database);
                yield deliveries.backfill(subscriber, id, next);
            }
            case REBUILD -> {
                setBounds(run, run.first(), after);
                yield deliveries.rebuild(subscriber, id, next);
            }
        };
        database.sql(ADVANCE)
                .with("id", id)
                .with("after", after)
                .with("found", next.size())
                .with("changed", changed.size())
                .with("exhausted", exhausted)
                .update();
        if (!changed.isEmpty()) {
            wakeAfterCommit(run, Collections.min(changed));
        }
        return true;
    }

    private boolean complete(long id, Run run) {
        if (run.kind() == Kind.REBUILD) {
            setBounds(run, null, null);
            wakeAfterCommit(run, run.after());
        }
        return end(id, "completed");
    }

    private void setBounds(Run run, @Nullable Long from, @Nullable Long to) {
        run.scope()
                .bind(database.sql(SET_BOUNDS))
                .with("from", from)
                .with("to", to)
                .update();
    }

    private void wakeAfterCommit(Run run, long from) {
        database.afterCommit(() -> lanes.accept(requireNonNull(run.scope().subscriber()), from));
    }

    private boolean end(long id, String state) {
        return database.sql(END).with("id", id).with("state", state).update() == 1;
    }
}
