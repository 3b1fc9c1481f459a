package no.hendelse.bus.internal.admin;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * Dead letters or failing deliveries, grouped by their cause.
 *
 * @param queued how many of them wait for their turn in a replay
 * @param holds how many later deliveries are held behind them
 * @param groups the largest ones, of {@code groupCount} in all
 */
public record Causes(long count, long queued, long holds, long groupCount, List<Group> groups) {
    /** A key has one such delivery at most, since the later ones are held before they can run. */
    private static final String GROUPS = """
            with failed as materialized (
                select position, subscriber, topic, ordering_key, cause, coalesce(died_at, changed_at, since) as at, first_died_at,
                       %2$s as queued
                from %1$s
            ), holding as (
                select failed.cause, count(*) as n
                from eventbus.outbox_deliveries held join failed using (subscriber, ordering_key)
                where held.state = 'held'
                group by 1
            ), by_topic as (
                select cause, subscriber, topic, count(*) as n, count(*) filter (where queued) as queued,
                       min(coalesce(first_died_at, at)) as first, max(at) as last, max(position) as latest
                from failed group by 1, 2, 3
            ), groups as (
                select cause, subscriber, array_agg(topic order by topic) as topics, sum(n) as n, sum(queued) as queued,
                       min(first) as first, max(last) as last, max(latest) as latest,
                       count(*) over () as all_groups, sum(sum(n)) over () as all_failed, sum(sum(queued)) over () as all_queued
                from by_topic group by 1, 2
                order by n desc, last desc, cause limit :limit
            )
            select g.*, coalesce(h.n, 0) as holds, (select coalesce(sum(n), 0) from holding) as all_held,
                   (select last_error from eventbus.outbox_deliveries
                    where position = g.latest and subscriber = g.subscriber) as error
            from groups g left join holding h using (cause)
            order by g.n desc, g.last desc, cause""";

    /**
     * One subscriber's deliveries whose errors differ only in ids and numbers.
     *
     * @param cause its id, for {@link FailureFilter}
     * @param error that of the newest
     * @param firstDiedAt also if that was before a replay. For failing deliveries, when the first began to fail
     */
    public record Group(
            String cause,
            String subscriber,
            List<String> topics,
            String error,
            long count,
            long queued,
            long holds,
            Instant firstDiedAt,
            Instant lastDiedAt) {}

    /** @param deliveries one of {@link Scope}'s tables */
    static Causes read(Database database, String deliveries, Scope scope, int maxGroups) {
        List<Group> groups = new ArrayList<>();
        return scope
                .bind(database.sql(GROUPS.formatted(deliveries, Scope.IS_QUEUED)))
                .with("limit", maxGroups)
                .list(row -> {
                    groups.add(group(row));
                    return new Causes(
                            row.getLong("all_failed"),
                            row.getLong("all_queued"),
                            row.getLong("all_held"),
                            row.getLong("all_groups"),
                            groups);
                })
                .stream()
                .findFirst()
                .orElse(new Causes(0, 0, 0, 0, groups));
    }

    private static Group group(ResultSet row) throws SQLException {
        return new Group(
                row.getString("cause"),
                row.getString("subscriber"),
                Sql.texts(row, "topics"),
                row.getString("error"),
                row.getLong("n"),
                row.getLong("queued"),
                row.getLong("holds"),
                Sql.instant(row, "first"),
                Sql.instant(row, "last"));
    }
}
