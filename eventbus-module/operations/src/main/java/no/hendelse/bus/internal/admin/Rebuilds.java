package no.hendelse.bus.internal.admin;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.LongFunction;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.state.Locks;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.TrimmedTopics;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.support.DataSources;

/** Builds a subscriber's read model anew from all history, while new events wait behind that. {@link Runs} has the progress. */
@ApplicationScoped
public class Rebuilds {
    private static final String END_OTHER_RUNS = """
            update eventbus.runs set state = 'cancelled', ended_at = statement_timestamp() where subscriber = :subscriber and state = 'running'""";

    /** How long the start waits for an external call, which the rebuild would otherwise make a second time beside it. */
    private static final Duration FOR_CALLS = Duration.ofSeconds(20);

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    KnownNames names;

    @Inject
    Subscribers subscribers;

    @Inject
    Backfills backfills;

    @Inject
    Runs runs;

    @Inject
    Bus bus;

    /** The preview's {@code skipped} are the unsettled deliveries that the rebuild replaces. */
    public Backfills.Preview preview(String subscriber) {
        return databases.call(database -> {
            scope(database, subscriber);
            return backfills.preview(Backfills.Request.ofAll(subscriber));
        });
    }

    /** All of the start commits together, so a node that dies leaves either the old read model or a rebuild that goes on. */
    public Runs.Run start(String typed, Operator operator) {
        return databases.call(database -> {
            new TrimmedTopics(database).keepHistory();
            Scope scope = scope(database, typed);
            String subscriber = requireNonNull(scope.subscriber());
            if (operator.reason() == null) {
                throw new InvalidRequest("reason is needed: say why the read model is to be emptied");
            }
            scope.bind(database.sql(END_OTHER_RUNS)).update();
            if (!Locks.stopSubscriber(database, subscriber, FOR_CALLS)) {
                throw new InvalidRequest(
                        "subscriber " + subscriber
                                + " is in the middle of a slow external call. Pause it, and start the rebuild when the call has ended");
            }
            // No Discarded is fired, since the subscriber gets these events after all.
            new DeliveryTable(database)
                    .discardUnsettled(
                            subscriber, requireNonNull(scope.topics()), "Replaced by a rebuild", events -> {});
            bus.lookForWorkAfterCommit(database);
            clear(database, subscriber);
            LongFunction<String> what = total -> subscriber + " from " + OperatorLog.count(total, "event", "events");
            return runs.startAndLog(RunTable.Kind.REBUILD, scope, what, operator);
        });
    }

    private void clear(Database database, String subscriber) {
        try {
            catalog.rebuildable(subscriber).orElseThrow().clear();
            database.checkAtCommit();
        } catch (RuntimeException e) {
            if (DataSources.isOutage(e)) {
                throw e;
            }
            throw new InvalidRequest("subscriber " + subscriber + " could not clear its read model: "
                    + ErrorText.of(e).summary());
        }
    }

    private Scope scope(Database database, String typed) {
        String subscriber = requireNonNull(names.subscriber(typed));
        if (catalog.rebuildable(subscriber).isEmpty()) {
            throw new InvalidRequest(
                    "subscriber " + subscriber + " cannot be rebuilt, since its class does not implement Rebuildable");
        }
        Scope scope = backfills.scope(database, Backfills.Request.ofAll(subscriber));
        SubscriberStatus status = subscribers.withoutCounts().stream()
                .filter(known -> known.name().equals(subscriber))
                .findFirst()
                .orElseThrow();
        if (!status.unhandledTopics().isEmpty()) {
            throw new InvalidRequest("subscriber " + subscriber
                    + " cannot be rebuilt while it hears topics that no node handles. Retire it from "
                    + String.join(", ", status.unhandledTopics()) + " first");
        }
        List<String> trimmed = new TrimmedTopics(database).among(requireNonNull(scope.topics()));
        if (!trimmed.isEmpty()) {
            throw new InvalidRequest("subscriber " + subscriber
                    + " cannot be rebuilt, since retention has removed events on " + String.join(", ", trimmed));
        }
        return scope;
    }
}
