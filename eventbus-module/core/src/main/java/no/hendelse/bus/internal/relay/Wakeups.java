package no.hendelse.bus.internal.relay;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import java.util.Map;
import no.hendelse.bus.Environment;

/** Tells an environment's relay on this node that a commit has left work for it. A missed call only costs time. */
@ApplicationScoped
public class Wakeups {
    private final Map<Environment, Signal> signals =
            Map.of(Environment.LIVE, new Signal(), Environment.SANDBOX, new Signal());

    @Inject
    Event<Commit> commits;

    record Commit(Environment environment) {}

    public void wake(Environment environment) {
        signal(environment).raise();
    }

    /** On the inline bus, keeps the current transaction's commit from returning until the handlers have run. */
    public void awaitHandlersAfterCommit(Environment environment) {
        if (signal(environment).isInline()) {
            commits.fire(new Commit(environment));
        }
    }

    /** Not an interposed synchronization, which would wait while it still held a connection that the handlers need. */
    void await(@Observes(during = TransactionPhase.AFTER_SUCCESS) Commit commit) {
        signal(commit.environment()).raiseAndWait();
    }

    Signal signal(Environment environment) {
        return requireNonNull(signals.get(environment));
    }
}
