package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.run.BulkChange;
import no.hendelse.bus.internal.run.Scope;
import no.hendelse.bus.internal.store.Database;

/** Deliveries that wait for their next attempt, which an operator can bring forward. */
@ApplicationScoped
public class FailingDeliveries {
    /** One that is running has its row locked or, if its handler is external, is marked as started. */
    private static final String WAITING = "(select * from " + Scope.FAILING + " where not started) waiting";

    private static final String RETRY = BulkChange.ofUnlocked(
            WAITING, "generation = generation + 1, due_at = statement_timestamp(), unsent = true");

    @Inject
    Transactions transactions;

    @Inject
    KnownNames names;

    @Inject
    OperatorLog log;

    @Inject
    Wakeups wakeups;

    public Causes summary(FailureFilter filter, int maxGroups) {
        return transactions.call(database -> Causes.read(database, Scope.FAILING, filter.scope(names), maxGroups));
    }

    /** Makes the next attempt at each now, unless one is under way, and returns at how many. */
    public long retry(FailureFilter filter, Operator operator) {
        return transactions.call(database -> {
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
    public long retryAllOf(String subscriber) {
        return transactions.call(database -> Share.total(retry(database, FailureFilter.ofSubscriber(subscriber))));
    }

    private List<Share> retry(Database database, FailureFilter filter) {
        Scope scope = filter.scope(names);
        database.afterCommit(() -> wakeups.wake(database.environment()));
        return Share.change(
                database,
                WAITING,
                scope,
                share -> BulkChange.run(scope.forSubscriber(share.subscriber()).bind(database.sql(RETRY))));
    }
}
