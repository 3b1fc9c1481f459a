package no.hendelse.bus.internal.outbox;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.threads.Idleness;
import org.jspecify.annotations.Nullable;

/** Tells an environment's engine on this node of commits that have left work for it. A missed call only costs time. */
@ApplicationScoped
public class Commits {
    /** Bounds the wait of a caller that holds a lock which a handler needs. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Map<Environment, Runnable> relays = new ConcurrentHashMap<>();
    private final Map<Environment, Idleness> inline = new ConcurrentHashMap<>();

    @Inject
    Event<Commit> commits;

    record Commit(Idleness engine) {}

    /** Only the inline bus gives {@code awaited}, and its commits then wait until the engine is idle. */
    public void tellFromNowOn(Environment environment, Runnable relay, @Nullable Idleness awaited) {
        relays.put(environment, relay);
        inline.compute(environment, (key, before) -> awaited);
    }

    /** Called when the environment's engine stops. */
    public void forget(Environment environment) {
        relays.remove(environment);
        inline.remove(environment);
    }

    void stored(Environment environment) {
        relays.getOrDefault(environment, () -> {}).run();
    }

    /** On the inline bus, keeps the current transaction's commit from returning until the handlers have run. */
    public void awaitHandlersAfterCommit(Environment environment) {
        Optional.ofNullable(inline.get(environment)).map(Commit::new).ifPresent(commits::fire);
    }

    /** An observer, since an interposed synchronization would wait while the transaction still held a connection that the handlers need. */
    void await(@Observes(during = TransactionPhase.AFTER_SUCCESS) Commit commit) {
        commit.engine().await(PATIENCE);
    }
}
