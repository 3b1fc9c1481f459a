package no.hendelse.http;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.Environment;

/**
 * Lets a few of sandbox's requests work at a time on a node, API calls and webhooks alike. A sandbox whose database is
 * stuck can then hold only some of the threads that live needs too.
 */
public final class SandboxLimit {
    private static final int TURNS = 8;
    private static final int MOST_WAITING = 100;
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Semaphore FREE_TURNS = new Semaphore(TURNS, true);

    private SandboxLimit() {}

    /**
     * Enters the environment as {@link Environment#enter} does. In sandbox it first waits for a turn, which closing the
     * scope passes on.
     *
     * @throws Problem 503, if no turn comes
     */
    public static Environment.Scope enter(Environment environment) {
        if (environment == Environment.LIVE) {
            return environment.enter();
        }
        if (!awaitTurn()) {
            throw Problem.busy("Sandbox is busy, or its database is slow. Try again");
        }
        Environment.Scope entered = environment.enter();
        return () -> {
            entered.close();
            FREE_TURNS.release();
        };
    }

    private static boolean awaitTurn() {
        try {
            return FREE_TURNS.getQueueLength() < MOST_WAITING
                    && FREE_TURNS.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
