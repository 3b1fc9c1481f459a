package no.hendelse.bus.internal.delivery;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;

/** Reads a subscriber's due deliveries in order, and holds those that an earlier delivery on their key blocks. */
final class Reader {
    /**
     * The gate. An earlier unsettled delivery on a key is either in this read, and runs first, or has been touched: it has
     * failed, been held, leased or replayed. So only the small index of touched deliveries is asked, once for each key.
     *
     * <p>A rebuild's deliveries lie behind the lane's cursor, so the subscriber's row then says where to read.
     * A range of one value keeps the planner from dropping that column from the order, and so keeps it on the index.
     * A claim that is under way, or was rolled back, leaves its transaction's id in {@code xmax}.
     */
    private static final String READ = Database.HOT + """
            with open as materialized (
                select rebuild_from, rebuild_to from eventbus.subscribers
                where name = :subscriber and not paused and resting_until <= statement_timestamp()
            ), due as materialized (
                select position, generation, event_seq, since, ordering_key, attempts, replayed_after,
                       coalesce(event_position, position) as event_position, event_position is not null as backfill,
                       coalesce(cardinality(array_remove(unfinished_starts, :node)), 0) as unfinished,
                       not (xmax = '0' or xmax = xmin) as interrupted
                from eventbus.outbox_deliveries
                where subscriber between :subscriber and :subscriber
                  and settled_at is null and due_at <= statement_timestamp()
                  and position <> all (:busy::bigint[]) and coalesce(ordering_key <> all (:busy_keys::text[]), true)
                  and position >= (select least(:from, rebuild_from) from open)
                  and position <= (select least(9223372036854775807, rebuild_to) from open)
                order by subscriber, position limit :limit
            ), blockers as materialized (
                select keys.ordering_key, first.position
                from (select distinct ordering_key from due) keys,
                     lateral (select position from eventbus.outbox_deliveries
                              where subscriber = :subscriber and ordering_key between keys.ordering_key and keys.ordering_key
                                and settled_at is null and generation > 0 and position not in (select position from due)
                              order by ordering_key, position limit 1) first
            )
            select d.*, e.*, date_part('epoch', statement_timestamp() - d.since) as waited,
                   exists (select from blockers b where b.ordering_key = d.ordering_key and b.position < d.position) as blocked
            from due d,
                 lateral (select id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace, context,
                                 case when octet_length(payload) <= 8192 then payload end as payload
                          from eventbus.outbox_events where seq = d.event_seq offset 0) e""";

    private static final String HOLD = """
            update eventbus.outbox_deliveries set state = 'held', generation = generation + 1, due_at = null, leased_to = null
            where position = any (:positions::bigint[]) and subscriber = :subscriber
              and generation = (:generations::bigint[])[array_position(:positions::bigint[], position)]""";

    /** The held deliveries at the front of each key, many at a time. The concatenation keeps the planner on the primary key. */
    private static final String RELEASE = Database.HOT + """
            update eventbus.outbox_deliveries
            set state = 'pending', generation = generation + 1, due_at = statement_timestamp(), changed_at = statement_timestamp()
            where subscriber = :subscriber and state || '' = 'held' and position = any (array(
                select position
                from unnest(:keys::text[]) key,
                     lateral (select position, bool_and(state = 'held') over (order by position) as free
                              from (select position, state from eventbus.outbox_deliveries
                                    where subscriber = :subscriber and ordering_key between key and key
                                      and settled_at is null and generation > 0
                                    order by ordering_key, position limit :limit) first) front
                where free))
            returning position""";

    private static final String PAYLOAD = "select payload, context from eventbus.outbox_events where seq = :seq";

    /**
     * @param busy the deliveries that the lane has already, which are left out with all others on their keys
     * @param unblocked the keys on which a blocker may have settled
     */
    record Request(long from, int limit, List<Due> busy, Set<String> unblocked) {}

    /** @param released the positions of the deliveries that are no longer held */
    record Result(List<Due> free, List<Due> held, List<Long> released) {
        LongSummaryStatistics positions() {
            return Stream.concat(free.stream(), held.stream())
                    .mapToLong(Due::position)
                    .summaryStatistics();
        }
    }

    private Reader() {}

    static Result read(Database database, String subscriber, Request request) {
        UnaryOperator<Sql> bound = sql -> sql.with("subscriber", subscriber).with("limit", request.limit());
        return database.inBareTransaction(() -> {
            Sql release = bound.apply(database.sql(RELEASE)).with("keys", request.unblocked());
            List<Long> released = request.unblocked().isEmpty() ? List.of() : release.list(row -> row.getLong(1));
            List<Due> free = new ArrayList<>();
            List<Due> held = new ArrayList<>();
            bound.apply(database.sql(READ))
                    .with("node", database.node())
                    .with("from", request.from())
                    .withEach("busy", request.busy(), Due::position)
                    .with("busy_keys", Due.keysOf(request.busy()))
                    .list(row -> (row.getBoolean("blocked") ? held : free)
                            .add(Due.read(row, subscriber, database.environment())));
            if (!held.isEmpty()) {
                bound.apply(database.sql(HOLD))
                        .withEach("positions", held, Due::position)
                        .withEach("generations", held, due -> due.row().generation())
                        .update();
            }
            free.sort(Comparator.comparingLong(Due::position));
            return new Result(free, held, released);
        });
    }

    /** In the caller's transaction, or else in one of its own. */
    static Contents contentsOf(Database database, Due due) {
        return Objects.requireNonNullElseGet(due.contents(), () -> database.inTransaction(() -> stored(database, due)));
    }

    static Contents stored(Database database, Due due) {
        return database.sql(PAYLOAD)
                .with("seq", due.row().eventSeq())
                .first(EventRows::contents)
                .orElseThrow();
    }
}
