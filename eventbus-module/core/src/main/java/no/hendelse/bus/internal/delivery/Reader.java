package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.DueTime;
import no.hendelse.bus.internal.state.Locks;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;

/** Reads a subscriber's due deliveries in order, and holds those that an earlier delivery on their key blocks. */
final class Reader {
    /**
     * The gate. An earlier unsettled delivery on a key is either in this read, and runs first, or has been touched: it has
     * failed, or been held, deferred, leased or replayed. So only the small index of touched deliveries is asked, once for each key.
     *
     * <p>A rebuild's deliveries lie behind the lane's cursor, so the subscriber's row then says where to read. An open
     * breaker probes with untried deliveries while there are any. {@code between x and x} keeps the planner from dropping
     * that column from the order, and so keeps the read on the index. A claim that is under way, or was rolled back, leaves
     * its transaction's id in {@code xmax}.
     */
    private static final String READ = Database.HOT
            + """
            with status as materialized (
                select coalesce(first_name, name) as first_name, rebuild_from, rebuild_to, paused or throttled_until > statement_timestamp() as stopped, %1$s as leased,
                       breaker_opened_at is not null and (any_deferred or exists (
                           select from eventbus.outbox_deliveries
                           where subscriber = :subscriber and %2$s
                             and attempts = replayed_after and not probed and position <= coalesce(rebuild_to, position))) as untried_only,
                       any_deferred,
                       not :serial and exists (select from eventbus.outbox_events where tenant_id is not null) as in_turns
                from eventbus.subscribers,
                     lateral (select exists (select from eventbus.outbox_deliveries
                                             where subscriber = :subscriber and %3$s and position <= coalesce(rebuild_to, position)) as any_deferred) turns
                where name = :subscriber
            ), due as materialized (
                select position, generation, event_seq, since, ordering_key, attempts, replayed_after, throttled_ms, probed,
                       coalesce(event_position, position) as event_position, event_position is not null as backfill,
                       coalesce(cardinality(array_remove(unfinished_starts, :node)), 0) as unfinished,
                       not (xmax = '0' or xmax = xmin) as interrupted,
                       generation = 0 or %4$s and attempts = 0 and changed_at is null as timed
                from eventbus.outbox_deliveries
                where subscriber between :subscriber and :subscriber and %2$s
                  and position <> all (:busy::bigint[]) and coalesce(ordering_key <> all (:busy_keys::text[]), true)
                  and position >= (select least(:from, rebuild_from) from status where not stopped and not leased)
                  and position <= (select least(:to, rebuild_to) from status)
                  and (not (select untried_only from status) or attempts = replayed_after and not probed)
                order by subscriber, position limit :limit
            ), blockers as materialized (
                select keys.ordering_key, first.position
                from (select distinct ordering_key from due) keys,
                     lateral (select position from eventbus.outbox_deliveries
                              where subscriber = :subscriber and ordering_key between keys.ordering_key and keys.ordering_key
                                and settled_at is null and generation > 0 and position not in (select position from due)
                              order by ordering_key, position limit 1) first
            )
            select first_name, stopped, rebuild_to, leased, untried_only, any_deferred, in_turns, d.*, e.*,
                   exists (select from blockers b where b.ordering_key = d.ordering_key and b.position < d.position) as blocked
            from status left join (due d cross join lateral %5$s e) on true""".formatted(
                    Locks.IS_LEASED_ELSEWHERE, DueTime.HAS_COME, DueTime.IS_DEFERRED, DueTime.IS_RECALLED, Due.EVENT);

    private static final String PAYLOAD = "select payload, context from eventbus.outbox_events where seq = :seq";

    /**
     * @param from empty if the lane only wants deliveries released
     * @param busy the deliveries that the lane has already. They are left out, with all others on their keys
     * @param unblocked the keys on which a blocker may have settled
     */
    record Request(OptionalLong from, int limit, List<Due> busy, Set<String> unblocked, Turns.Request turns) {}

    /** How much of the subscriber's work a read was allowed to see. */
    enum View {
        WHOLE,
        /** The subscriber is paused, throttled or being rebuilt, and whoever ends that sends a wake-up. Or the lane has more to defer. */
        BOUNDED,
        /** Nothing, since another node has the serial subscriber's lease. */
        LEASED,
        /** Only what an open breaker would probe with first. */
        UNTRIED
    }

    /** @param released the positions of the deliveries that are no longer held */
    record Result(View view, List<Due> free, List<Due> held, List<Long> released, Turns.Result turns) {
        LongSummaryStatistics positions() {
            return Stream.concat(free.stream(), held.stream())
                    .mapToLong(Due::position)
                    .summaryStatistics();
        }
    }

    /** What the subscriber's row says. */
    private record Status(View view, boolean stopped, long lastPosition, boolean inTurns, boolean anyDeferred) {
        static final Status GONE = new Status(View.BOUNDED, true, 0, false, false);
    }

    private final Database database;
    private final DeliveryTable table;
    private final SubscriberModel subscriber;
    private final Request request;
    private final List<Due> free = new ArrayList<>();
    private final List<Due> held = new ArrayList<>();

    Reader(Database database, SubscriberModel subscriber, Request request) {
        this.database = database;
        this.table = new DeliveryTable(database);
        this.subscriber = subscriber;
        this.request = request;
    }

    Result read() {
        // In a transaction of its own, which waits for no lock while it has many.
        OptionalLong deferredUpTo = request.turns().defers()
                ? database.inBareTransaction(() -> table.defer(
                        subscriber.name(),
                        request.from().orElseThrow(),
                        request.busy().stream().map(Due::position).toList()))
                : OptionalLong.empty();
        return database.inBareTransaction(() -> {
            List<Long> released = request.unblocked().isEmpty()
                    ? List.of()
                    : table.release(subscriber.name(), request.unblocked(), request.limit());
            if (request.from().isEmpty()) {
                return new Result(View.BOUNDED, free, held, released, Turns.Result.NONE);
            }
            Status status = readUpTo(deferredUpTo.orElse(Long.MAX_VALUE));
            if (subscriber.isSerial() && status.anyDeferred() && !status.stopped()) {
                return recallAll(status);
            }
            if (!held.isEmpty()) {
                table.hold(held.stream().map(Due::row).toList());
            }
            free.sort(Comparator.comparingLong(Due::position));
            View view = deferredUpTo.isPresent() && status.view() == View.WHOLE ? View.BOUNDED : status.view();
            return new Result(view, free, held, released, recall(status, deferredUpTo));
        });
    }

    private Status readUpTo(long last) {
        List<Status> ofEachRow = database.sql(READ)
                .with("subscriber", subscriber.name())
                .with("serial", subscriber.isSerial())
                .with("node", database.node())
                .with("from", request.from().orElseThrow())
                .with("to", last)
                .with("limit", request.limit())
                .withEach("busy", request.busy(), Due::position)
                .with("busy_keys", Due.keysOf(request.busy()))
                .list(row -> {
                    if (row.getObject("position") != null) {
                        (row.getBoolean("blocked") ? held : free).add(due(row));
                    }
                    return status(row);
                });
        return ofEachRow.isEmpty() ? Status.GONE : ofEachRow.get(0);
    }

    /** Shares one read's worth among the tenants that have deferred deliveries. A full read may have missed some that were recalled before. */
    private Turns.Result recall(Status status, OptionalLong deferredUpTo) {
        String last = request.turns().after();
        List<Long> next = new ArrayList<>();
        if (status.anyDeferred() && !status.stopped() && free.size() + held.size() < request.limit()) {
            List<String> tenants = new DeferredTenants(database, subscriber.name(), status.lastPosition())
                    .after(last, request.limit());
            last = tenants.size() < request.limit() ? null : tenants.get(tenants.size() - 1);
            Set<String> unserved = new HashSet<>(tenants);
            unserved.removeAll(request.turns().served());
            free.forEach(due -> unserved.remove(due.tenant()));
            if (!unserved.isEmpty()) {
                next.addAll(table.recall(
                        subscriber.name(), unserved, request.limit() / tenants.size(), status.lastPosition()));
            }
        }
        deferredUpTo.ifPresent(next::add);
        return new Turns.Result(
                status.inTurns(),
                status.anyDeferred(),
                next.stream().mapToLong(position -> position).min(),
                last);
    }

    /** A subscriber that was concurrent and is serial now has one order again, so it runs nothing until no delivery is deferred. */
    private Result recallAll(Status status) {
        List<String> tenants = new DeferredTenants(database, subscriber.name(), status.lastPosition()).after(null, 10);
        table.recall(subscriber.name(), tenants, 1000, status.lastPosition());
        return new Result(
                View.BOUNDED, List.of(), List.of(), List.of(), new Turns.Result(false, true, OptionalLong.of(0), null));
    }

    private static Status status(ResultSet row) throws SQLException {
        boolean stopped = row.getBoolean("stopped");
        Long rebuildTo = row.getObject("rebuild_to", Long.class);
        View view = stopped || rebuildTo != null ? View.BOUNDED : View.WHOLE;
        return new Status(
                row.getBoolean("leased") ? View.LEASED : row.getBoolean("untried_only") ? View.UNTRIED : view,
                stopped,
                requireNonNullElse(rebuildTo, Long.MAX_VALUE),
                row.getBoolean("in_turns"),
                row.getBoolean("any_deferred"));
    }

    private Due due(ResultSet row) throws SQLException {
        int attempts = row.getInt("attempts");
        int unfinished = row.getInt("unfinished");
        Delivery next = new Delivery(
                row.getString("id") + ":" + row.getString("first_name"),
                attempts + 1,
                row.getLong("event_position"),
                row.getBoolean("backfill"));
        Due.Past past = new Due.Past(
                attempts - row.getInt("replayed_after"),
                Duration.ofMillis(row.getInt("throttled_ms")),
                row.getBoolean("probed"),
                unfinished,
                unfinished > 0 || row.getBoolean("interrupted"));
        return Due.ofEvent(row, database.environment())
                .to(
                        subscriber.name(),
                        row.getString("ordering_key"),
                        row.getInt("generation"),
                        next,
                        past,
                        row.getBoolean("timed"));
    }

    /** The event as it is stored now. It is read in the caller's transaction, or else in one of its own. */
    static Contents stored(Database database, Due due) {
        Sql query = database.sql(PAYLOAD).with("seq", due.row().eventSeq());
        return database.inTransaction(() -> query.first(EventRows::contents).orElseThrow());
    }
}
