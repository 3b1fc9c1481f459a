package no.hendelse.bus.internal.relay;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.concurrent.Semaphore;
import no.hendelse.bus.Environment;

/** Tells an environment's relay on this node that a commit has left work for it. A missed call only costs time. */
@ApplicationScoped
public class Wakeups {
    private final Map<Environment, Semaphore> signals =
            Map.of(Environment.LIVE, new Semaphore(0), Environment.SANDBOX, new Semaphore(0));

    public void wake(Environment environment) {
        signal(environment).release();
    }

    /** Waits for a call, and takes all that have come. */
    void await(Environment environment) throws InterruptedException {
        signal(environment).acquire();
        signal(environment).drainPermits();
    }

    private Semaphore signal(Environment environment) {
        return requireNonNull(signals.get(environment));
    }
}
