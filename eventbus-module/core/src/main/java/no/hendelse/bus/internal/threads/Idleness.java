package no.hendelse.bus.internal.threads;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Counts the work that threads have been asked for and not finished, so that a caller can wait until there is none. */
public final class Idleness {
    private final ThreadLocal<Boolean> working = ThreadLocal.withInitial(() -> false);
    private int unfinished;

    /** One {@link #run} must follow each call. */
    public synchronized void expect() {
        unfinished++;
    }

    public void run(Runnable work) {
        working.set(true);
        try {
            work.run();
        } finally {
            working.remove();
            finished();
        }
    }

    private synchronized void finished() {
        if (--unfinished == 0) {
            notifyAll();
        }
    }

    /** Waits until no work is unfinished. Returns at once on a thread that is doing counted work, since that thread would wait for itself. */
    public synchronized void await(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (unfinished > 0 && !working.get() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
