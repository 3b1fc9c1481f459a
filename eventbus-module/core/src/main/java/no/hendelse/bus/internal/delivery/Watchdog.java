package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Interrupts an attempt that outlasts its timeout, and gives up on one that ignores that. */
public final class Watchdog implements AutoCloseable {
    /** Longer than it takes PostgreSQL to cancel a statement, which an interrupt cannot. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final ScheduledThreadPoolExecutor timer;

    public Watchdog(ThreadFactory threads) {
        timer = new ScheduledThreadPoolExecutor(1, threads);
        timer.setRemoveOnCancelPolicy(true);
        // A deadline that is first in the queue wakes the timer's thread, which every attempt's would otherwise do.
        Future<?> unused = timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
    }

    /** Starts the clock for the calling thread. {@code onStuck} runs on the watchdog's thread, and must not block. */
    Deadline watch(Duration timeout, Consumer<TimeoutException> onStuck) {
        Deadline deadline = new Deadline(timeout, onStuck);
        deadline.after(timeout, deadline::expire);
        return deadline;
    }

    @Override
    public void close() {
        timer.shutdownNow();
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
