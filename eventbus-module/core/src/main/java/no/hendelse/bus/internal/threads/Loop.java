package no.hendelse.bus.internal.threads;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread that repeats one step until it is stopped. */
public abstract class Loop {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final CountDownLatch stopped = new CountDownLatch(1);
    private @Nullable Thread thread;

    /** One round of work, which returns soon after {@link #stop()}. */
    protected abstract void step() throws InterruptedException;

    /** Runs on the loop's thread as it ends. */
    protected void finish() {}

    public final Thread start(ThreadFactory threads, String name) {
        thread = threads.newThread(() -> {
            try {
                while (isRunning()) {
                    step();
                }
            } catch (InterruptedException e) {
                // The application is stopping. What was under way is still in the tables.
            } finally {
                finish();
            }
        });
        thread.setName(name);
        thread.start();
        return thread;
    }

    /** Asks the loop to end after its current step. */
    public void stop() {
        stopped.countDown();
    }

    public final boolean isRunning() {
        return stopped.getCount() > 0;
    }

    /** Waits for the loop to end, and interrupts it at the deadline. */
    public final void join(Instant deadline) throws InterruptedException {
        if (thread != null && !thread.equals(Thread.currentThread())) {
            thread.join(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
            thread.interrupt();
            thread.join(PAUSE.toMillis());
        }
    }

    /** Tries until the work succeeds. */
    protected final <T> T persist(Outage outage, Supplier<T> work) throws InterruptedException {
        while (true) {
            try {
                T result = work.get();
                outage.over();
                return result;
            } catch (RuntimeException | Error e) {
                backOff(outage, e);
            }
        }
    }

    protected final void persist(Outage outage, Runnable work) throws InterruptedException {
        persist(outage, () -> {
            work.run();
            return true;
        });
    }

    protected final void backOff(Outage outage, Throwable cause) throws InterruptedException {
        if (isRunning()) {
            outage.seen(cause);
        }
        if (!pause(PAUSE)) {
            throw new InterruptedException();
        }
    }

    /** Returns false, at once, when the loop is stopped. */
    protected final boolean pause(Duration length) throws InterruptedException {
        return !stopped.await(length.toMillis(), TimeUnit.MILLISECONDS);
    }
}
