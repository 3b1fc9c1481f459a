package no.hendelse.bus.internal.threads;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs one step at its start and each time it is woken. Wake-ups that come meanwhile count as one. A step
 * that meets an outage of the database is repeated after a second. After any other failure, the loop waits for the next wake-up.
 */
public final class Loop {
    public static final Duration AFTER_OUTAGE = Duration.ofSeconds(1);

    private final String name;
    private final Step step;
    private Idleness idleness = new Idleness();
    private final FailureLog failures;
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Semaphore turn = new Semaphore(0);
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile @Nullable Thread thread;

    /** One round of work, which returns soon after {@link #stop()}. */
    @FunctionalInterface
    public interface Step {
        void run(Loop loop);
    }

    /** @param job a noun, such as {@code relay} */
    public Loop(Environment environment, String job, Step step) {
        this.name = "hendelse-" + environment.id() + "-" + job;
        this.step = loop -> environment.run(() -> step.run(loop));

        this.failures = new FailureLog("The " + environment.id() + " " + job);
    }

    /** Counts this loop's work in a shared {@link Idleness}. Call this before {@link #start}. */
    public Loop countedIn(Idleness shared) {
        idleness = shared;
        return this;
    }

    public void start(ThreadFactory threads) {
        Thread started = threads.newThread(() -> {
            while (isRunning()) {
                turn.acquireUninterruptibly();
                woken.set(false);
                idleness.run(this::runStep);
            }
        });
        started.setName(name);
        thread = started;
        wake();
        started.start();
    }

    private void runStep() {
        try {
            if (isRunning()) {
                step.run(this);
                failures.over();
            }
        } catch (RuntimeException | Error e) {
            if (isRunning()) {
                failures.seen(e);
            }
            if (DataSources.isOutage(e) && pause(AFTER_OUTAGE)) {
                wake();
            }
        }
    }

    public void wake() {
        if (!woken.getAndSet(true)) {
            idleness.expect();
            turn.release();
        }
    }

    /** Asks the loop to end after its current step. */
    public void stop() {
        stopped.countDown();
        wake();
    }

    public boolean isRunning() {
        return stopped.getCount() > 0;
    }

    /** Sleeps and returns true, or returns false as soon as the loop is stopped. */
    public boolean pause(Duration length) {
        try {
            return !stopped.await(length.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            return isRunning();
        }
    }

    /** Waits for the loop to end, and interrupts it at the deadline. */
    public void join(Instant deadline) throws InterruptedException {
        Thread running = thread;
        if (running != null && !running.equals(Thread.currentThread())) {
            running.join(Math.max(1, Duration.between(Instant.now(), deadline).toMillis()));
            running.interrupt();
            running.join(AFTER_OUTAGE.toMillis());
        }
    }
}
