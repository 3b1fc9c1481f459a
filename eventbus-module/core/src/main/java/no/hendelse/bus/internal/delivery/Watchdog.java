package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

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

/** Interrupts an attempt that outlasts its timeout, and gives up on one that ignores that. */
public final class Watchdog {
    /** Longer than it takes PostgreSQL to cancel a statement, which an interrupt cannot. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final ScheduledExecutorService timer;

    public Watchdog(ScheduledExecutorService timer) {
        this.timer = timer;
        // A deadline that is first in the queue wakes the timer's thread, which every attempt's would otherwise do.
        Future<?> unused = timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
    }

    /** Starts the clock for the calling thread. {@code onStuck} runs on the watchdog's thread, and must not block. */
    Deadline watch(Duration timeout, Consumer<TimeoutException> onStuck) {
        Deadline deadline = new Deadline(timeout, onStuck);
        deadline.after(timeout, deadline::expire);
        return deadline;
    }

    final class Deadline implements AutoCloseable {
        private final Thread thread = Thread.currentThread();
        private final Duration timeout;
        private final Consumer<TimeoutException> onStuck;
        private @Nullable Future<?> alarm;
        private @Nullable TimeoutException missed;
        private boolean closed;

        private Deadline(Duration timeout, Consumer<TimeoutException> onStuck) {
            this.timeout = timeout;
            this.onStuck = onStuck;
        }

        private synchronized void after(Duration delay, Runnable action) {
            alarm = timer.schedule(() -> unlessClosed(action), delay.toMillis(), TimeUnit.MILLISECONDS);
        }

        private synchronized void unlessClosed(Runnable action) {
            if (!closed) {
                action.run();
            }
        }

        private void expire() {
            TimeoutException late = new TimeoutException(
                    "The handler did not finish within its timeout of " + timeout.toMillis() + " ms");
            // Where the handler hung is what the operator needs to know.
            late.setStackTrace(thread.getStackTrace());
            missed = late;
            thread.interrupt();
            after(GRACE, () -> onStuck.accept(late));
        }

        /** Runs a handler's code, and fails if it has thrown or returned too late. */
        <T> T call(Callable<T> work) {
            T result;
            try {
                result = AttemptFailed.unchecked(work);
            } finally {
                // Or an interrupt that the handler left behind would disturb the commit or the rollback.
                Thread.interrupted();
            }
            missed().ifPresent(late -> {
                throw new AttemptFailed(late);
            });
            return result;
        }

        synchronized Optional<TimeoutException> missed() {
            return Optional.ofNullable(missed);
        }

        /** Clears the interrupt, ours or one that the handler left behind, so that it does not end the worker. */
        @Override
        public synchronized void close() {
            closed = true;
            requireNonNull(alarm).cancel(false);
            Thread.interrupted();
        }
    }
}
