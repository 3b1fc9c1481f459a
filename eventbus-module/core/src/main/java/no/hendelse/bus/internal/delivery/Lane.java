package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Logger;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Contact;
import no.hendelse.bus.internal.threads.Loop;

/**
 * One subscriber's work on this node. When it is woken it reads its due deliveries from the table and runs them, on as many
 * threads as its concurrency allows. Lanes on other nodes may read the same rows, and a claim decides who runs one.
 */
final class Lane {
    private static final Logger LOG = Logger.getLogger(Lane.class.getName());
    private static final Duration SHORTEST_REST = Duration.ofMillis(10);
    private static final Duration LONGEST_REST = Duration.ofMillis(200);

    /** Java cannot end a thread. With this many stuck threads the lane stops until one returns, and leaves its work to other nodes. */
    private static final int MOST_STUCK = 100;

    /** A retry waits behind what has been read, which at a low rate would take long. */
    private static final int LIMITED_READ = 10;
    /** The lane looks again after this long, since an operator or another node may end a longer wait. */
    private static final Duration LONGEST_HOLD_OFF = Duration.ofSeconds(1);

    /** PostgreSQL's timeouts come this long after the watchdog's, so that a failure is reported as the timeout that it is. */
    private static final Duration BEHIND_WATCHDOG = Duration.ofSeconds(1);

    private final SubscriberModel subscriber;
    private final LaneServices services;
    private final LaneThreads threads;
    private final ReadAhead deliveries;
    private final Grouping grouping;
    private final OtherBuilds otherBuilds;
    private final DeliveryTable.Claimant claimant;

    private int workers;
    private int stuck;
    private boolean succeeding;
    private boolean resting;
    private boolean closed;
    private Duration nextRest = SHORTEST_REST;
    private OptionalLong comingBackTo = OptionalLong.empty();
    private long inContactSince = System.nanoTime();

    Lane(SubscriberModel subscriber, LaneServices services, LaneThreads threads) {
        this.subscriber = subscriber;
        this.services = services;
        this.threads = threads;
        boolean takesLists =
                subscriber.handlers().values().stream().anyMatch(handler -> handler.takes() != Handler.Takes.ONE);
        this.deliveries = new ReadAhead(
                subscriber.limits().isFree() || takesLists
                        ? Math.max(threads.readLimit(), subscriber.batch())
                        : LIMITED_READ,
                !subscriber.isSerial());
        this.grouping = new Grouping(subscriber);
        this.otherBuilds = new OtherBuilds(services, subscriber);
        // The watchdog aborts before the idle timeout, since some pools miss that PostgreSQL has ended a connection.
        Duration behind = subscriber.timeout().plus(BEHIND_WATCHDOG);
        this.claimant = new DeliveryTable.Claimant(
                subscriber.isSerial(), subscriber.usesLeases(), behind, behind.plus(Watchdog.GRACE));
    }

    synchronized void wake(long position) {
        deliveries.mayHaveWork(position);
        addWorker();
    }

    synchronized void offer(NewDeliveries made) {
        forgetIfContactWasLost();
        deliveries.offer(made);
        addWorker();
    }

    private void addWorker() {
        if (workers < subscriber.concurrency()
                && mayWork()
                && deliveries.hasWork()
                && threads.admit(workers, succeeding)) {
            workers++;
            threads.execute(this::work);
        }
    }

    private boolean mayWork() {
        return isOpen() && !resting && stuck < MOST_STUCK;
    }

    private synchronized boolean isOpen() {
        return !closed && threads.isRunning();
    }

    private void work() {
        while (step()) {
            if (threads.areAwaited()) {
                // To the back of the queue, so that a backlog keeps no other lane waiting.
                threads.execute(this::work);
                return;
            }
        }
    }

    /** Runs the next deliveries, or reads some. Returns false if this thread is no longer a worker. */
    private boolean step() {
        List<Due> taken;
        Optional<Reader.Request> read;
        synchronized (this) {
            forgetIfContactWasLost();
            boolean stays = mayWork() && threads.keep(workers, succeeding);
            read = stays && deliveries.wantsEarlyRead() ? deliveries.beginRead() : Optional.empty();
            taken = stays && read.isEmpty() ? deliveries.take(grouping::mayJoin) : List.of();
            if (stays && read.isEmpty() && taken.isEmpty()) {
                read = deliveries.beginRead();
            }
            if (taken.isEmpty() && read.isEmpty()) {
                threads.dismiss(workers--);
                notifyAll();
                return false;
            }
            addWorker();
        }
        read.ifPresent(this::read);
        if (!taken.isEmpty() && !new Run(taken).make()) {
            throw new LaneThreads.Retired();
        }
        return true;
    }

    private void forgetIfContactWasLost() {
        Contact contact = services.database().contact();
        if (contact.wasLostSince(inContactSince)) {
            inContactSince = System.nanoTime();
            deliveries.forget();
            if (!contact.isUp()) {
                rest(0, Loop.AFTER_OUTAGE);
            }
        }
    }

    private void read(Reader.Request request) {
        try {
            Reader.Result result = new Reader(services.database(), subscriber, request).read();
            services.failureLog().over();
            synchronized (this) {
                deliveries.endRead(result);
                if (result.view() == Reader.View.LEASED) {
                    rest(request.from().orElseThrow(), nextRest);
                }
            }
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                deliveries.readFailed();
                broken(e);
            }
        }
    }

    /** One attempt, and its thread's place in the lane. The place goes to a new thread if the handler never returns. */
    private final class Run implements Worker {
        private final List<Due> taken;
        private final AtomicBoolean ended = new AtomicBoolean();

        Run(List<Due> taken) {
            this.taken = taken;
        }

        /** Returns false if another thread has taken this one's place. */
        boolean make() {
            return conclude(this::run, () -> !ended.getAndSet(true));
        }

        private Outcome run() {
            return taken.get(0).handlerIn(subscriber).isEmpty() && otherBuilds.take(taken.get(0))
                    ? Outcome.NOT_TAKEN
                    : new Runner(services, subscriber, taken, this).run();
        }

        /** Runs the attempt, and reports its outcome to the lane. If the watchdog has replaced this thread meanwhile, the outcome is dropped. */
        private boolean conclude(Supplier<Outcome> work, BooleanSupplier mine) {
            Runnable lesson;
            try {
                Outcome outcome = work.get();
                lesson = () -> learn(taken, outcome);
            } catch (RuntimeException | Error e) {
                lesson = () -> {
                    deliveries.readAgain(taken);
                    broken(e);
                };
            }
            synchronized (Lane.this) {
                if (mine.getAsBoolean()) {
                    lesson.run();
                    return true;
                }
                stuck--;
                addWorker();
                return false;
            }
        }

        @Override
        public boolean isRunning() {
            return isOpen();
        }

        @Override
        public DeliveryTable.Claimant claimant() {
            return claimant;
        }

        @Override
        public void holdOff(Duration time) {
            synchronized (Lane.this) {
                rest(taken.get(0).position(), Collections.min(List.of(time, LONGEST_HOLD_OFF)));
            }
        }

        @Override
        public void groupFailed(Throwable cause) {
            services.tally().batchFailed(subscriber.countedAs());
            grouping.failed(cause);
        }

        @Override
        public void replace(Supplier<Outcome> cleanUp) {
            synchronized (Lane.this) {
                if (ended.getAndSet(true)) {
                    return;
                }
                LOG.warning("A handler of " + subscriber.name()
                        + " has ignored the interrupt at its timeout, so its thread is left behind (" + ++stuck
                        + " of at most " + MOST_STUCK + "). Give its network calls a timeout");
            }
            threads.execute(() -> {
                conclude(cleanUp, () -> true);
                work();
            });
        }
    }

    private void learn(List<Due> taken, Outcome outcome) {
        Due first = taken.get(0);
        succeeding = outcome == Outcome.SETTLED;
        if (outcome != Outcome.TOO_EARLY && outcome != Outcome.AHEAD_OF_RATE) {
            deliveries.attempted(first);
        }
        switch (outcome) {
            case SETTLED -> {
                // Nothing is held behind a serial subscriber's lease, since no other node reads during it.
                deliveries.settled(taken, !subscriber.isSerial() && first.needsLease(subscriber));
                nextRest = SHORTEST_REST;
                if (taken.size() > 1) {
                    grouping.succeeded();
                }
            }
            case FAILED -> {
                if (taken.size() == 1) {
                    deliveries.failed(first);
                } else {
                    deliveries.checkKeys(taken);
                    deliveries.readAgain(taken);
                }
            }
            case SPLIT -> {
                deliveries.runSingly(taken);
                if (first.needsLease(subscriber)) {
                    deliveries.readAgain(taken);
                } else {
                    deliveries.putBack(taken);
                }
            }
            case TOO_EARLY -> deliveries.readAgain(taken);
            case AHEAD_OF_RATE -> deliveries.waitForRate(taken);
            case NOT_TAKEN -> {
                if (subscriber.isSerial()) {
                    // A serial subscriber's order is across keys, so no later delivery may go ahead.
                    deliveries.readAgain(taken);
                    rest(first.position(), nextRest);
                } else {
                    deliveries.setAside(taken);
                    comeBack(first.position(), nextRest);
                }
            }
        }
    }

    private void broken(Throwable cause) {
        if (isOpen()) {
            services.failureLog().seen(cause);
        }
        deliveries.forget();
        rest(0, Loop.AFTER_OUTAGE);
    }

    private void rest(long position, Duration length) {
        resting = true;
        comeBack(position, length);
    }

    /** The lane never leaves work to another node for good, since that node may die, or may not have read as far. */
    private void comeBack(long position, Duration after) {
        if (comingBackTo.isEmpty()) {
            Future<?> unused = services.timer().schedule(this::cameBack, after.toNanos(), TimeUnit.NANOSECONDS);
            nextRest = Collections.min(List.of(nextRest.multipliedBy(2), LONGEST_REST));
        }
        comingBackTo = OptionalLong.of(Math.min(position, comingBackTo.orElse(position)));
    }

    private synchronized void cameBack() {
        long position = comingBackTo.orElseThrow();
        comingBackTo = OptionalLong.empty();
        resting = false;
        deliveries.comeBack(position);
        addWorker();
    }

    /** Takes no more work, and waits for what is under way. */
    synchronized void close(Instant deadline) throws InterruptedException {
        closed = true;
        while (workers > 0 && Instant.now().isBefore(deadline)) {
            wait(Duration.between(Instant.now(), deadline).toMillis() + 1);
        }
    }
}
