package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.relay.Mending;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.run.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/** Lists, replays and discards dead letters. Nothing here waits for the broker. */
@ApplicationScoped
public class DeadLetters {
    private static final int DISCARD_STEP = 5000;

    /** A key has one dead letter at most, since the later ones are held before they can run. */
    private static final String GROUPS = """
            with dead as materialized (
                select position, subscriber, topic, ordering_key, cause, died_at from %s
            ), holding as (
                select dead.cause, count(*) as n
                from eventbus.outbox_deliveries held join dead using (subscriber, ordering_key)
                where held.state = 'held'
                group by 1
            ), by_topic as (
                select cause, subscriber, topic, count(*) as n, min(died_at) as first, max(died_at) as last, max(position) as latest
                from dead group by 1, 2, 3
            ), groups as (
                select cause, subscriber, array_agg(topic order by topic) as topics, sum(n) as n, min(first) as first,
                       max(last) as last, max(latest) as latest,
                       count(*) over () as all_groups, sum(sum(n)) over () as all_dead
                from by_topic group by 1, 2
                order by n desc, last desc, cause limit :limit
            )
            select g.*, coalesce(h.n, 0) as holds, (select coalesce(sum(n), 0) from holding) as all_held,
                   (select last_error from eventbus.outbox_deliveries
                    where position = g.latest and subscriber = g.subscriber) as error,
                   statement_timestamp() as now
            from groups g left join holding h using (cause)
            order by g.n desc, g.last desc, cause""".formatted(Scope.DEAD_LETTERS);

    private static final String NEWEST_FIRST = """
            select * from eventbus.delivery_status
            where (position, subscriber) in (
                select position, subscriber from %s where (position, subscriber) < (:bound, :tie_break)
                order by position desc, subscriber desc limit :limit)
            order by position desc, subscriber desc""".formatted(Scope.DEAD_LETTERS);

    private static final String COUNT = "select count(*) from " + Scope.DEAD_LETTERS;

    /** The state is checked again under the row's lock, since a replay may have taken it meanwhile. */
    private static final String DISCARD = """
            with next as (
                select position, subscriber from %s where position >= :from order by position, subscriber limit :limit
            ), discarded as (
                update eventbus.outbox_deliveries
                set state = 'discarded', generation = generation + 1, settled_at = statement_timestamp(), discard_reason = :reason
                where state || '' = 'dead' and (position, subscriber) in (
                    select position, subscriber from eventbus.outbox_deliveries
                    where (position, subscriber) in (select position, subscriber from next)
                    order by position, subscriber for no key update)
                returning position
            )
            select (select count(*) from discarded), count(*), max(position) from next""".formatted(Scope.DEAD_LETTERS);

    private static final String BY_SUBSCRIBER = """
            select subscriber, count(*) as n, array_agg(distinct topic) as topics,
                   (select id from eventbus.outbox_events where seq = min(d.event_seq)) as first_id
            from %s d group by 1 order by 1""".formatted(Scope.DEAD_LETTERS);

    @Inject
    Transactions transactions;

    @Inject
    KnownNames names;

    @Inject
    OperatorLog log;

    @Inject
    Runs runs;

    @Inject
    Wakeups wakeups;

    /**
     * One subscriber's dead letters whose errors differ only in ids and numbers.
     *
     * @param cause its id, for {@link DeadLetterFilter}
     * @param error that of the newest
     * @param holds how many later deliveries are held behind them
     */
    public record Group(
            String cause,
            String subscriber,
            List<String> topics,
            String error,
            long count,
            long holds,
            Instant firstDiedAt,
            Instant lastDiedAt) {}

    /**
     * What a filter matches.
     *
     * @param groups the largest ones, of {@code groupCount} in all
     * @param asOf the database's time, to bound an action to what was shown
     */
    public record Summary(
            long count,
            long holds,
            long groupCount,
            List<Group> groups,
            @Nullable Instant asOf) {}

    public Summary summary(DeadLetterFilter filter, int maxGroups) {
        List<Summary> rows = transactions.call(database -> scope(filter)
                .bind(database.sql(GROUPS))
                .with("limit", maxGroups)
                .list(row -> new Summary(
                        row.getLong("all_dead"),
                        row.getLong("all_held"),
                        row.getLong("all_groups"),
                        List.of(new Group(
                                row.getString("cause"),
                                row.getString("subscriber"),
                                Sql.texts(row, "topics"),
                                row.getString("error"),
                                row.getLong("n"),
                                row.getLong("holds"),
                                Sql.instant(row, "first"),
                                Sql.instant(row, "last"))),
                        Sql.instant(row, "now"))));
        List<Group> groups = rows.stream().flatMap(row -> row.groups().stream()).toList();
        return rows.stream()
                .findFirst()
                .map(all -> new Summary(all.count(), all.holds(), all.groupCount(), groups, all.asOf()))
                .orElse(new Summary(0, 0, 0, groups, null));
    }

    /** Newest event first. */
    public Page<DeliveryStatus> list(DeadLetterFilter filter, int limit, @Nullable String cursor) {
        Window window = new Window(limit, cursor, true);
        return window.page(
                transactions.call(database -> window.bind(scope(filter).bind(database.sql(NEWEST_FIRST)))
                        .list(Deliveries::read)),
                DeliveryStatus::id);
    }

    public long count(DeadLetterFilter filter) {
        return transactions.call(database -> scope(filter)
                .bind(database.sql(COUNT))
                .first(row -> row.getLong(1))
                .orElseThrow());
    }

    /** Runs them again from the start of the retry schedule, and returns how many. Past each subscriber's first 100 they stay dead until their turn in a {@link Runs run}. */
    public long replay(DeadLetterFilter filter, Operator operator) {
        return transactions.call(database -> {
            List<Share> shares = shares(database, filter);
            long count = 0;
            for (Share share : shares) {
                count += runs.start(
                                RunTable.Kind.REPLAY,
                                scope(filter).forSubscriber(share.subscriber()),
                                "Replay of " + share,
                                share.count())
                        .total();
            }
            log.add(operator, "replay", "Replayed " + describe(count, shares));
            return count;
        });
    }

    /** Gives up on them, which frees the deliveries that they hold, and returns how many. It needs a reason. */
    public long discard(DeadLetterFilter filter, Operator operator) {
        String why = operator.requireReason();
        record Step(long discarded, long found, long lastPosition) {}
        return transactions.call(database -> {
            List<Share> shares = shares(database, filter);
            Sql discard = scope(filter)
                    .bind(database.sql(DISCARD))
                    .with("reason", why)
                    .with("limit", DISCARD_STEP);
            long count = 0;
            Step step = new Step(0, 0, 0);
            do {
                step = discard.with("from", step.lastPosition())
                        .first(row -> new Step(row.getLong(1), row.getLong(2), row.getLong(3)))
                        .orElseThrow();
                count += step.discarded();
            } while (step.found() == DISCARD_STEP);
            Mending.releaseUnblocked(database);
            database.afterCommit(() -> wakeups.wake(database.environment()));
            wakeups.awaitHandlersAfterCommit(database.environment());
            log.add(operator, "discard", "Discarded " + describe(count, shares));
            return count;
        });
    }

    /** One subscriber's part of what a filter matches. */
    private record Share(String subscriber, long count, List<String> topics, String firstEventId) {
        @Override
        public String toString() {
            return OperatorLog.count(count, "dead letter", "dead letters") + " for " + subscriber + " on "
                    + String.join(", ", topics) + " (" + firstEventId + (count > 1 ? " and later ones)" : ")");
        }
    }

    private List<Share> shares(Database database, DeadLetterFilter filter) {
        return scope(filter)
                .bind(database.sql(BY_SUBSCRIBER))
                .list(row -> new Share(
                        row.getString("subscriber"),
                        row.getLong("n"),
                        Sql.texts(row, "topics"),
                        row.getString("first_id")));
    }

    private static String describe(long count, List<Share> shares) {
        return shares.size() == 1 && shares.get(0).count() == count
                ? shares.get(0).toString()
                : OperatorLog.count(count, "dead letter", "dead letters")
                        + shares.stream()
                                .map(Share::toString)
                                .collect(Collectors.joining("; ", shares.isEmpty() ? "" : ": ", ""));
    }

    private Scope scope(DeadLetterFilter filter) {
        String topic = names.topic(filter.topic());
        return new Scope(
                topic == null ? null : List.of(topic),
                names.subscriber(filter.subscriber()),
                Optional.ofNullable(filter.eventId()).map(KnownNames::normal).orElse(null),
                Optional.ofNullable(filter.cause()).map(KnownNames::normal).orElse(null),
                filter.picked(),
                filter.since(),
                filter.until(),
                null);
    }
}
