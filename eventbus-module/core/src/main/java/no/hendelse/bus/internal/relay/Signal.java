package no.hendelse.bus.internal.relay;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one relay sleeps on. */
final class Signal {
    /** Bounds the wait of a caller that holds a lock which a handler needs. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private boolean raised;
    private long timesIdle;
    private @Nullable Thread inlineRelay;

    /** From now on callers wait for this thread, which runs the handlers itself. Null ends that. */
    synchronized void deliverInline(@Nullable Thread relay) {
        inlineRelay = relay;
        notifyAll();
    }

    synchronized boolean isInline() {
        return inlineRelay != null;
    }

    synchronized void raise() {
        raised = true;
        notifyAll();
    }

    synchronized void raiseAndWait() {
        raise();
        long before = timesIdle;
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (inlineRelay != null
                    && !inlineRelay.equals(Thread.currentThread())
                    && timesIdle == before
                    && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The relay's call between rounds. It is idle when a round has left nothing to do. */
    synchronized void await() throws InterruptedException {
        if (!raised) {
            timesIdle++;
            notifyAll();
        }
        while (!raised) {
            wait();
        }
        raised = false;
    }
}
