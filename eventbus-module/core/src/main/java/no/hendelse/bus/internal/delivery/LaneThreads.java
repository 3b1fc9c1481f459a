package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.threads.Idleness;
import org.jspecify.annotations.Nullable;

/**
 * The threads that the lanes of one kind share. They are made when there is work, and end after half a minute without.
 *
 * <p>A declared subscriber gets as many threads as its concurrency allows. There can be a thousand stored subscribers, so
 * those share 64 threads. A stored subscriber gets more than one only while its attempts succeed. Half of the 64 are kept
 * back, so that every other stored subscriber can get its first.
 */
final class LaneThreads {
    private static final int RATIONED = 64;

    private final Environment environment;
    private final ThreadPoolExecutor pool;
    private final Idleness idleness;

    /** For threads beyond a lane's first. Null where every lane may have all that its concurrency allows. */
    private final @Nullable Semaphore spare;

    /** Thrown to end a thread whose connection was aborted under it. WildFly would give the thread that connection for every later transaction. */
    static final class Retired extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    LaneThreads(Environment environment, SubscriberModel.Kind kind, ThreadFactory factory, Idleness idleness) {
        boolean rationed = kind == SubscriberModel.Kind.STORED;
        this.environment = environment;
        this.idleness = idleness;
        this.spare = rationed ? new Semaphore(RATIONED / 2) : null;
        this.pool = new ThreadPoolExecutor(
                rationed ? RATIONED : 0,
                rationed ? RATIONED : Integer.MAX_VALUE,
                30,
                TimeUnit.SECONDS,
                rationed ? new LinkedBlockingQueue<>() : new SynchronousQueue<>(),
                task -> {
                    Thread thread = factory.newThread(() -> {
                        try {
                            task.run();
                        } catch (Retired ended) {
                            // The pool has made another thread, if it needs one.
                        }
                    });
                    thread.setName("hendelse-" + environment.id() + (rationed ? "-stored" : "-lanes"));
                    return thread;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
    }

    /** How many deliveries a lane reads at a time. */
    int readLimit() {
        return spare == null ? 250 : 25;
    }

    /** Whether a lane that has this many workers gets one more. */
    boolean admit(int workers, boolean succeeding) {
        return spare == null || workers == 0 || (succeeding && spare.tryAcquire());
    }

    /** Whether a lane that has this many workers keeps them all. */
    boolean keep(int workers, boolean succeeding) {
        return spare == null || workers == 1 || succeeding;
    }

    /** One of this many workers leaves its lane. */
    void dismiss(int workers) {
        if (spare != null && workers > 1) {
            spare.release();
        }
    }

    void execute(Runnable work) {
        idleness.expect();
        pool.execute(() -> idleness.run(() -> environment.run(work)));
    }

    /** Whether a lane is waiting for a thread. */
    boolean areAwaited() {
        return !pool.getQueue().isEmpty();
    }

    boolean isRunning() {
        return !pool.isShutdown();
    }

    void stop() {
        pool.shutdown();
    }

    /** Gives the work under way until the deadline, and then interrupts it. */
    void join(Instant deadline) throws InterruptedException {
        pool.awaitTermination(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS);
        pool.shutdownNow();
        pool.awaitTermination(1, TimeUnit.SECONDS);
    }
}
