package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;

/** Deliveries that wait for their next attempt, which an operator can bring forward. */
@ApplicationScoped
public class FailingDeliveries {
    /** An open breaker then probes at once. */
    private static final String END_REST = """
            update eventbus.subscribers
            set resting_until = '-infinity', next_start = case when breaker_opened_at is null then next_start else 'epoch' end
            where name = any (:names::text[]) and (isfinite(resting_until) or breaker_opened_at is not null)""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    @Inject
    OperatorLog log;

    @Inject
    Bus bus;

    public Causes summary(FailureFilter filter, int maxGroups) {
        return databases.call(database -> Causes.read(database, Scope.FAILING, filter.scope(names), maxGroups));
    }

    /** Makes the next attempt at each now, unless one is under way, and returns at how many. */
    public long retry(FailureFilter filter, Operator operator) {
        return databases.call(database -> {
            List<SubscriberPart> parts = retry(database, filter);
            if (!parts.isEmpty()) {
                log.add(
                        operator,
                        OperatorLog.Action.RETRY,
                        "Retried " + SubscriberPart.describe(parts, "failing delivery", "failing deliveries"),
                        SubscriberPart.subjects(parts).toList());
            }
            return SubscriberPart.total(parts);
        });
    }

    /** The same for all of one subscriber's, as part of another action, which writes the log. */
    long retryAllOf(String subscriber) {
        return databases.call(
                database -> SubscriberPart.total(retry(database, FailureFilter.ofSubscriber(subscriber))));
    }

    private List<SubscriberPart> retry(Database database, FailureFilter filter) {
        Scope scope = filter.scope(names);
        bus.lookForWorkAfterCommit(database);
        List<SubscriberPart> parts = SubscriberPart.change(
                database,
                Scope.WAITING_FOR_RETRY,
                scope,
                part -> new DeliveryTable(database).retry(scope.forSubscriber(part.subscriber())));
        database.sql(END_REST)
                .with(
                        "names",
                        Stream.concat(
                                        Stream.ofNullable(scope.subscriber()),
                                        parts.stream().map(SubscriberPart::subscriber))
                                .toArray(String[]::new))
                .update();
        return parts;
    }
}
