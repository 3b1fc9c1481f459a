package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.Locks;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;

/** Reads a subscriber's due deliveries in order, and holds those that an earlier delivery on their key blocks. */
final class Reader {
    /**
     * The gate. An earlier unsettled delivery on a key is either in this read, and runs first, or has been touched: it has
     * failed, or been held, leased or replayed. So only the small index of touched deliveries is asked, once for each key.
     *
     * <p>A rebuild's deliveries lie behind the lane's cursor, so the subscriber's row then says where to read. An open
     * breaker probes with untried deliveries while there are any. {@code between x and x} keeps the planner from dropping
     * that column from the order, and so keeps the read on the index. A claim that is under way, or was rolled back, leaves
     * its transaction's id in {@code xmax}.
     */
    private static final String READ = Database.HOT + """
            with status as materialized (
                select rebuild_from, rebuild_to, paused or throttled_until > statement_timestamp() as stopped, %s as leased,
                       breaker_opened_at is not null and exists (
                           select from eventbus.outbox_deliveries
                           where subscriber = :subscriber and settled_at is null and due_at <= statement_timestamp()
                             and attempts = replayed_after and not probed and position <= coalesce(rebuild_to, position)) as untried_only
                from eventbus.subscribers where name = :subscriber
            ), due as materialized (
                select position, generation, event_seq, since, ordering_key, attempts, replayed_after, throttled_ms, probed,
                       coalesce(event_position, position) as event_position, event_position is not null as backfill,
                       coalesce(cardinality(array_remove(unfinished_starts, :node)), 0) as unfinished,
                       not (xmax = '0' or xmax = xmin) as interrupted
                from eventbus.outbox_deliveries
                where subscriber between :subscriber and :subscriber
                  and settled_at is null and due_at <= statement_timestamp()
                  and position <> all (:busy::bigint[]) and coalesce(ordering_key <> all (:busy_keys::text[]), true)
                  and position >= (select least(:from, rebuild_from) from status where not stopped and not leased)
                  and position <= (select least(9223372036854775807, rebuild_to) from status)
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
            select stopped or rebuild_to is not null as bounded, leased, untried_only, d.*, e.*,
                   exists (select from blockers b where b.ordering_key = d.ordering_key and b.position < d.position) as blocked
            from status left join (due d cross join lateral %s e) on true""".formatted(Locks.IS_LEASED_ELSEWHERE, Due.EVENT);

    private static final String PAYLOAD = "select payload, context from eventbus.outbox_events where seq = :seq";

    /**
     * @param from empty if the lane only wants deliveries released
     * @param busy the deliveries that the lane has already. They are left out, with all others on their keys
     * @param unblocked the keys on which a blocker may have settled
     */
    record Request(OptionalLong from, int limit, List<Due> busy, Set<String> unblocked) {}

    /** How much of the subscriber's work a read was allowed to see. */
    enum View {
        WHOLE,
        /** The subscriber is paused, resting or being rebuilt. Whoever ends that sends a wake-up. */
        BOUNDED,
        /** Nothing, since another node has the serial subscriber's lease. */
        LEASED,
        /** Only what an open breaker would probe with first. */
        UNTRIED
    }

    /** @param released the positions of the deliveries that are no longer held */
    record Result(View view, List<Due> free, List<Due> held, List<Long> released) {
        LongSummaryStatistics positions() {
            return Stream.concat(free.stream(), held.stream())
                    .mapToLong(Due::position)
                    .summaryStatistics();
        }
    }

    private Reader() {}

    static Result read(Database database, SubscriberModel subscriber, Request request) {
        DeliveryTable table = new DeliveryTable(database);
        return database.inBareTransaction(() -> {
            List<Long> released = request.unblocked().isEmpty()
                    ? List.of()
                    : table.release(subscriber.name(), request.unblocked(), request.limit());
            List<Due> free = new ArrayList<>();
            List<Due> held = new ArrayList<>();
            if (request.from().isEmpty()) {
                return new Result(View.BOUNDED, free, held, released);
            }
            List<View> views = database.sql(READ)
                    .with("subscriber", subscriber.name())
                    .with("serial", subscriber.isSerial())
                    .with("node", database.node())
                    .with("from", request.from().getAsLong())
                    .with("limit", request.limit())
                    .withEach("busy", request.busy(), Due::position)
                    .with("busy_keys", Due.keysOf(request.busy()))
                    .list(row -> {
                        if (row.getObject("position") != null) {
                            (row.getBoolean("blocked") ? held : free)
                                    .add(due(row, subscriber.name(), database.environment()));
                        }
                        return view(row);
                    });
            if (!held.isEmpty()) {
                table.hold(held.stream().map(Due::row).toList());
            }
            free.sort(Comparator.comparingLong(Due::position));
            return new Result(views.isEmpty() ? View.BOUNDED : views.get(0), free, held, released);
        });
    }

    private static View view(ResultSet row) throws SQLException {
        if (row.getBoolean("leased")) {
            return View.LEASED;
        }
        return row.getBoolean("untried_only") ? View.UNTRIED : row.getBoolean("bounded") ? View.BOUNDED : View.WHOLE;
    }

    private static Due due(ResultSet row, String subscriber, Environment environment) throws SQLException {
        int attempts = row.getInt("attempts");
        int unfinished = row.getInt("unfinished");
        Delivery next = new Delivery(
                row.getString("id") + ":" + subscriber,
                attempts + 1,
                row.getLong("event_position"),
                row.getBoolean("backfill"));
        Due.Past past = new Due.Past(
                attempts - row.getInt("replayed_after"),
                Duration.ofMillis(row.getInt("throttled_ms")),
                row.getBoolean("probed"),
                unfinished,
                unfinished > 0 || row.getBoolean("interrupted"));
        return Due.ofEvent(row, environment)
                .to(subscriber, row.getString("ordering_key"), row.getInt("generation"), next, past);
    }

    /** The event as it is stored now. It is read in the caller's transaction, or else in one of its own. */
    static Contents stored(Database database, Due due) {
        Sql query = database.sql(PAYLOAD).with("seq", due.row().eventSeq());
        return database.inTransaction(() -> query.first(EventRows::contents).orElseThrow());
    }
}
