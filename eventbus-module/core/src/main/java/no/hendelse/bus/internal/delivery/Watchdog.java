package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import no.hendelse.bus.internal.errors.AttemptFailed;
import org.jspecify.annotations.Nullable;

/** Interrupts the thread of an attempt when its handler outlasts the timeout, and gives up on a handler that ignores the interrupt. */
final class Watchdog {
    /** How long a handler gets after the interrupt. PostgreSQL cancels a running statement within this time. */
    static final Duration GRACE = Duration.ofSeconds(2);

    private final Thread thread = Thread.currentThread();
    private final ScheduledExecutorService timer;
    private final Duration timeout;
    private @Nullable Future<?> alarm;
    private @Nullable TimeoutException missed;
    private int round;

    Watchdog(ScheduledExecutorService timer, Duration timeout) {
        this.timer = timer;
        this.timeout = timeout;
    }

    /**
     * Runs a handler's code, and fails if it has thrown or returned too late. The clock runs on until {@link #stop}, since
     * the host's JPA callbacks and observers can hang in the commit too.
     *
     * @param onStuck runs on the timer's thread, and must not block
     */
    <T> T call(Callable<T> work, Consumer<TimeoutException> onStuck) {
        stop();
        after(timeout, () -> expire(onStuck));
        T result;
        try {
            result = AttemptFailed.unchecked(work);
        } finally {
            // Or an interrupt that the handler left behind would disturb the commit or the rollback.
            Thread.interrupted();
        }
        if (missed().isPresent()) {
            throw new AttemptFailed(missed().get());
        }
        return result;
    }

    private synchronized void after(Duration delay, Runnable action) {
        int setIn = round;
        alarm = timer.schedule(() -> unlessStopped(setIn, action), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void unlessStopped(int setIn, Runnable action) {
        if (setIn == round) {
            action.run();
        }
    }

    private void expire(Consumer<TimeoutException> onStuck) {
        TimeoutException late =
                new TimeoutException("The handler did not finish within its timeout of " + timeout.toMillis() + " ms");
        // Where the handler hung is what the operator needs to know.
        late.setStackTrace(thread.getStackTrace());
        missed = late;
        thread.interrupt();
        after(GRACE, () -> onStuck.accept(late));
    }

    synchronized Optional<TimeoutException> missed() {
        return Optional.ofNullable(missed);
    }

    /** Clears the interrupt, ours or one that the handler left behind, so that it does not end the worker. */
    synchronized void stop() {
        round++;
        Optional.ofNullable(alarm).ifPresent(pending -> pending.cancel(false));
        Thread.interrupted();
    }
}
