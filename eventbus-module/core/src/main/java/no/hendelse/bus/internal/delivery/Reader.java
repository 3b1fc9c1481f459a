package no.hendelse.bus.internal.delivery;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.internal.store.Database;

/** Reads a subscriber's due deliveries in order, and holds those that an earlier delivery on their key blocks. */
final class Reader {
    /**
     * The gate. An earlier unsettled delivery on a key is either in this read, and runs first, or has been touched: it has
     * failed, been held, leased or replayed. So only the small index of touched deliveries is asked, once for each key.
     *
     * <p>A range of one value keeps the planner from dropping that column from the order, and so keeps it on the index.
     * A claim that is under way, or was rolled back, leaves its transaction's id in {@code xmax}.
     */
    private static final String READ = Database.HOT + """
            with due as materialized (
                select position, generation, event_seq, since, ordering_key, attempts, replayed_after,
                       coalesce(cardinality(array_remove(unfinished_starts, :node)), 0) as unfinished,
                       not (xmax = '0' or xmax = xmin) as interrupted
                from eventbus.outbox_deliveries
                where subscriber between :subscriber and :subscriber and position >= :from
                  and settled_at is null and due_at <= statement_timestamp()
                  and position <> all (:busy::bigint[]) and coalesce(ordering_key <> all (:busy_keys::text[]), true)
                  and not exists (select from eventbus.subscribers where name = :subscriber and (paused or resting_until > statement_timestamp()))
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
                 lateral (select id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace,
                                 case when octet_length(payload) <= 8192 then payload end as payload
                          from eventbus.outbox_events where seq = d.event_seq offset 0) e""";

    private static final String HOLD = """
            update eventbus.outbox_deliveries set state = 'held', generation = generation + 1, due_at = null, leased_to = null
            where position = any (:positions::bigint[]) and subscriber = :subscriber
              and generation = (:generations::int[])[array_position(:positions::bigint[], position)]""";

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

    private static final String PAYLOAD = "select payload from eventbus.outbox_events where seq = :seq";

    private final Database database;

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

    private record Row(Due due, boolean blocked) {}

    Reader(Database database) {
        this.database = database;
    }

    Result read(String subscriber, Request request) {
        return database.inBareTransaction(() -> {
            List<Long> released = request.unblocked().isEmpty()
                    ? List.of()
                    : database.sql(RELEASE)
                            .with("subscriber", subscriber)
                            .with("keys", request.unblocked().toArray(String[]::new))
                            .with("limit", request.limit())
                            .list(row -> row.getLong(1));
            List<Row> rows = new ArrayList<>(database.sql(READ)
                    .with("subscriber", subscriber)
                    .with("node", database.node())
                    .with("from", request.from())
                    .with("limit", request.limit())
                    .with(
                            "busy",
                            request.busy().stream().mapToLong(Due::position).toArray())
                    .with(
                            "busy_keys",
                            request.busy().stream()
                                    .map(Due::orderingKey)
                                    .filter(Objects::nonNull)
                                    .distinct()
                                    .toArray(String[]::new))
                    .list(row -> new Row(Due.read(row, database.environment()), row.getBoolean("blocked"))));
            rows.sort(Comparator.comparingLong(row -> row.due().position()));
            Result result = new Result(new ArrayList<>(), new ArrayList<>(), released);
            rows.forEach(row -> (row.blocked() ? result.held() : result.free()).add(row.due()));
            hold(subscriber, result.held());
            return result;
        });
    }

    private void hold(String subscriber, List<Due> blocked) {
        if (!blocked.isEmpty()) {
            database.sql(HOLD)
                    .with("subscriber", subscriber)
                    .with("positions", blocked.stream().mapToLong(Due::position).toArray())
                    .with(
                            "generations",
                            blocked.stream().mapToInt(Due::generation).toArray())
                    .update();
        }
    }

    /** In the caller's transaction, or else in one of its own. */
    String payloadOf(Due due) {
        return Objects.requireNonNullElseGet(
                due.payload(),
                () -> database.inTransaction(() -> database.sql(PAYLOAD)
                        .with("seq", due.eventSeq())
                        .first(row -> row.getString(1))
                        .orElseThrow()));
    }
}
