package no.hendelse.bus.internal.admin;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.internal.run.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.spi.Sql;

/** One subscriber's part of the deliveries that an action is about, for the operator log. */
record Share(String subscriber, long count, List<String> topics, String firstEventId) {
    private static final String BY_SUBSCRIBER = """
            select subscriber, count(*) as n, array_agg(distinct topic) as topics,
                   (select id from eventbus.outbox_events where seq = min(d.event_seq)) as first_id
            from (select * from %s) d group by 1 order by 1""";

    /**
     * Lets the action change each subscriber's share, and returns the shares as large as it says they were.
     *
     * @param deliveries one of {@link Scope}'s tables
     */
    static List<Share> change(Database database, String deliveries, Scope scope, ToLongFunction<Share> action) {
        return scope
                .bind(database.sql(BY_SUBSCRIBER.formatted(deliveries)))
                .list(row -> new Share(
                        row.getString("subscriber"),
                        row.getLong("n"),
                        Sql.texts(row, "topics"),
                        row.getString("first_id")))
                .stream()
                .map(share -> share.of(action.applyAsLong(share)))
                .filter(share -> share.count() > 0)
                .toList();
    }

    static long total(List<Share> shares) {
        return shares.stream().mapToLong(Share::count).sum();
    }

    static String describe(List<Share> shares, String one, String many) {
        return (shares.size() == 1 ? "" : OperatorLog.count(total(shares), one, many) + ": ")
                + shares.stream().map(share -> share.describe(one, many)).collect(Collectors.joining("; "));
    }

    static Stream<OperatorLog.Subject> subjects(List<Share> shares) {
        return shares.stream()
                .flatMap(share -> Stream.of(
                        OperatorLog.Subject.subscriber(share.subscriber()),
                        OperatorLog.Subject.event(share.firstEventId())));
    }

    Share of(long changed) {
        return new Share(subscriber, changed, topics, firstEventId);
    }

    String describe(String one, String many) {
        return OperatorLog.count(count, one, many) + " for " + subscriber + " on " + String.join(", ", topics) + " ("
                + firstEventId + (count > 1 ? " and later ones)" : ")");
    }
}
