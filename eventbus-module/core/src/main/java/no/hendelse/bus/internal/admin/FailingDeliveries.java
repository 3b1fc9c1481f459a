package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.internal.run.BulkChange;
import no.hendelse.bus.internal.run.Scope;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;

/** Deliveries that wait for their next attempt, which an operator can bring forward. */
@ApplicationScoped
public class FailingDeliveries {
    /** One that is running has its row locked or, if its handler is external, has a lease. */
    private static final String WAITING = "(select * from " + Scope.FAILING + " where leased_to is null) waiting";

    private static final String RETRY =
            BulkChange.ofUnlocked(WAITING, "generation = generation + 1, due_at = statement_timestamp()");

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
            List<Share> shares = retry(database, filter);
            if (!shares.isEmpty()) {
                log.add(
                        operator,
                        OperatorLog.Action.RETRY,
                        "Retried " + Share.describe(shares, "failing delivery", "failing deliveries"),
                        Share.subjects(shares).toList());
            }
            return Share.total(shares);
        });
    }

    /** The same for all of one subscriber's, as part of another action, which writes the log. */
    long retryAllOf(String subscriber) {
        return databases.call(database -> Share.total(retry(database, FailureFilter.ofSubscriber(subscriber))));
    }

    private List<Share> retry(Database database, FailureFilter filter) {
        Scope scope = filter.scope(names);
        bus.lookForWorkAfterCommit(database);
        List<Share> shares = Share.change(
                database,
                WAITING,
                scope,
                share -> BulkChange.run(scope.forSubscriber(share.subscriber()).bind(database.sql(RETRY))));
        database.sql(END_REST)
                .with(
                        "names",
                        Stream.concat(
                                        Stream.ofNullable(scope.subscriber()),
                                        shares.stream().map(Share::subscriber))
                                .toArray(String[]::new))
                .update();
        return shares;
    }
}
