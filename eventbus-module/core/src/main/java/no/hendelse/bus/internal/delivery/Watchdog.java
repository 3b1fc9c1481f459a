package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Interrupts an attempt that outlasts its timeout. */
public final class Watchdog implements AutoCloseable {
    private final ScheduledThreadPoolExecutor timer;

    public Watchdog(ThreadFactory threads) {
        timer = new ScheduledThreadPoolExecutor(1, threads);
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Starts the clock for the calling thread. */
    Deadline watch(Duration timeout) {
        return new Deadline(timeout);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    final class Deadline implements AutoCloseable {
        private final Thread thread = Thread.currentThread();
        private final Duration timeout;
        private final Future<?> alarm;
        private @Nullable TimeoutException missed;
        private boolean closed;

        private Deadline(Duration timeout) {
            this.timeout = timeout;
            this.alarm = timer.schedule(this::expire, timeout.toMillis(), TimeUnit.MILLISECONDS);
        }

        private synchronized void expire() {
            if (!closed) {
                missed = new TimeoutException(
                        "The handler did not finish within its timeout of " + timeout.toMillis() + " ms");
                // Where the handler hung is what the operator needs to know.
                missed.setStackTrace(thread.getStackTrace());
                thread.interrupt();
            }
        }

        synchronized Optional<TimeoutException> missed() {
            return Optional.ofNullable(missed);
        }

        /** Clears the interrupt, ours or one that the handler left behind, so that it does not end the worker. */
        @Override
        public synchronized void close() {
            closed = true;
            alarm.cancel(false);
            Thread.interrupted();
        }
    }
}
