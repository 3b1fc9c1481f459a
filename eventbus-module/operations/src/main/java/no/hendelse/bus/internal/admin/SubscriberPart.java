package no.hendelse.bus.internal.admin;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** One subscriber's part of the deliveries that an action is about, for the operator log. It has a tenant if the action takes only that tenant's. */
record SubscriberPart(
        String subscriber, @Nullable String tenant, long count, List<String> topics, String firstEventId) {
    private static final String BY_SUBSCRIBER = """
            select subscriber, count(*) as n, array_agg(distinct topic) as topics,
                   (select id from eventbus.outbox_events where seq = min(d.event_seq)) as first_id
            from (select * from %s) d group by 1 order by 1""";

    /**
     * Lets the action change each subscriber's part, and returns the parts as large as it says they were.
     *
     * @param deliveries one of {@link Scope}'s tables
     */
    static List<SubscriberPart> change(
            Database database, String deliveries, Scope scope, ToLongFunction<SubscriberPart> action) {
        return scope
                .bind(database.sql(BY_SUBSCRIBER.formatted(deliveries)))
                .list(row -> new SubscriberPart(
                        row.getString("subscriber"),
                        scope.tenant(),
                        row.getLong("n"),
                        Sql.texts(row, "topics"),
                        row.getString("first_id")))
                .stream()
                .map(part -> part.of(action.applyAsLong(part)))
                .filter(part -> part.count() > 0)
                .toList();
    }

    static long total(List<SubscriberPart> parts) {
        return parts.stream().mapToLong(SubscriberPart::count).sum();
    }

    static String describe(List<SubscriberPart> parts, String one, String many) {
        return (parts.size() == 1 ? "" : OperatorLog.count(total(parts), one, many) + ": ")
                + parts.stream().map(part -> part.describe(one, many)).collect(Collectors.joining("; "));
    }

    static List<OperatorLog.Subject> subjects(List<SubscriberPart> parts) {
        return parts.stream()
                .flatMap(part -> Stream.of(
                        OperatorLog.Subject.subscriber(part.subscriber()),
                        OperatorLog.Subject.event(part.firstEventId())))
                .toList();
    }

    SubscriberPart of(long changed) {
        return new SubscriberPart(subscriber, tenant, changed, topics, firstEventId);
    }

    String describe(String one, String many) {
        return OperatorLog.count(count, one, many) + (tenant == null ? "" : " of the tenant " + tenant) + " for "
                + subscriber + " on " + String.join(", ", topics) + " (" + firstEventId
                + (count > 1 ? " is the first)" : ")");
    }
}
