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
import no.hendelse.bus.internal.catalog.SubscriberModel;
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

    /** Java cannot end a thread, so past this many the lane waits for one to return, and leaves its work to other nodes. */
    private static final int MOST_STUCK = 100;

    /** A retry waits behind what has been read, which at a low rate would take long. */
    private static final int PACED_READ = 10;
    /** An operator or another node may end the wait. */
    private static final Duration LONGEST_HOLD_OFF = Duration.ofSeconds(1);

    private final SubscriberModel subscriber;
    private final Dispatcher dispatcher;
    private final LaneThreads threads;
    private final ReadAhead deliveries;
    private final Batching batching;
    /** A bridge has one, if it exports. */
    private final Optional<Sink> sink;

    private int workers;
    private int stuck;
    private boolean succeeding;
    private boolean resting;
    private boolean closed;
    private Duration rest = SHORTEST_REST;
    private OptionalLong comingBackTo = OptionalLong.empty();
    private long inContactSince = System.nanoTime();

    Lane(SubscriberModel subscriber, Optional<Sink> sink, Dispatcher dispatcher, LaneThreads threads) {
        this.sink = sink;
        this.subscriber = subscriber;
        this.dispatcher = dispatcher;
        this.threads = threads;
        this.deliveries = new ReadAhead(
                subscriber.pace().isFree() ? Math.max(threads.readLimit(), subscriber.batch()) : PACED_READ);
        this.batching = new Batching(subscriber, dispatcher.tally());
    }

    synchronized void wake(long position) {
        deliveries.mayHaveWork(position);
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
            taken = stays ? deliveries.take(batching.size(), this::mayGoTogether) : List.of();
            read = stays && taken.isEmpty() ? deliveries.beginRead() : Optional.empty();
            if (taken.isEmpty() && read.isEmpty()) {
                threads.dismiss(workers--);
                notifyAll();
                return false;
            }
            addWorker();
        }
        read.ifPresent(this::read);
        return taken.isEmpty() || new Run(taken).make();
    }

    /** A large event is shipped alone, which bounds a shipment's memory. */
    private boolean mayGoTogether(Due due) {
        return sink.isPresent() ? isShipped(due) && due.contents() != null : batching.takes(due);
    }

    private boolean isShipped(Due due) {
        return sink.isPresent() && Shipment.takes(subscriber, sink.get(), due);
    }

    private void forgetIfContactWasLost() {
        Contact contact = dispatcher.database().contact();
        if (contact.wasLostSince(inContactSince)) {
            inContactSince = System.nanoTime();
            deliveries.forget();
            if (!contact.isUp()) {
                restAfterOutage();
            }
        }
    }

    private void read(Reader.Request request) {
        try {
            Reader.Result result = Reader.read(dispatcher.database(), subscriber.name(), request);
            dispatcher.failureLog().over();
            synchronized (this) {
                deliveries.endRead(result);
            }
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                deliveries.readFailed();
                broken(e);
            }
        }
    }

    /** One attempt, batch or shipment, and the worker's place, which goes to a new thread if the handler never returns. */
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
            if (isShipped(taken.get(0))) {
                return new Shipment(dispatcher, subscriber, sink.orElseThrow(), this).make(taken);
            }
            return taken.size() == 1
                    ? dispatcher.requestScope().call(new Attempt(dispatcher, subscriber, taken.get(0), this)::make)
                    : new Batch(dispatcher, subscriber, this, batching).make(taken);
        }

        /** Does the work, and then has the lane learn from it, if that is still for this thread to do. */
        private boolean conclude(Supplier<Outcome> work, BooleanSupplier mine) {
            Runnable lesson;
            try {
                Outcome outcome = work.get();
                lesson = () -> learn(taken, outcome);
            } catch (RuntimeException | Error e) {
                lesson = () -> {
                    deliveries.giveUp(taken);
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
        public void holdOff(Duration time) {
            synchronized (Lane.this) {
                resting = true;
                comeBack(taken.get(0).position(), Collections.min(List.of(time, LONGEST_HOLD_OFF)));
            }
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
        succeeding = outcome == Outcome.SETTLED;
        switch (outcome) {
            case SETTLED -> {
                deliveries.settled(taken, Attempt.needsLease(subscriber, taken.get(0)));
                rest = SHORTEST_REST;
            }
            case FAILED -> deliveries.failed(taken);
            case SPLIT, TOO_EARLY -> deliveries.runSingly(taken);
            case NOT_TAKEN -> {
                deliveries.giveUp(taken);
                if (subscriber.isSerial()) {
                    // Its order is across keys, so nothing later may go ahead.
                    deliveries.dropWaiting();
                    resting = true;
                }
                comeBack(taken.get(0).position(), rest);
            }
        }
    }

    private void broken(Throwable cause) {
        if (isOpen()) {
            dispatcher.failureLog().seen(cause);
        }
        deliveries.forget();
        restAfterOutage();
    }

    private void restAfterOutage() {
        resting = true;
        comeBack(0, Loop.AFTER_OUTAGE);
    }

    /** The other node may die, or not have read as far, so the lane does not leave the work to it. */
    private void comeBack(long position, Duration after) {
        if (comingBackTo.isEmpty()) {
            Future<?> unused = dispatcher.timer().schedule(this::cameBack, after.toNanos(), TimeUnit.NANOSECONDS);
            rest = Collections.min(List.of(rest.multipliedBy(2), LONGEST_REST));
        }
        comingBackTo = OptionalLong.of(Math.min(position, comingBackTo.orElse(position)));
    }

    private synchronized void cameBack() {
        long position = comingBackTo.orElseThrow();
        comingBackTo = OptionalLong.empty();
        resting = false;
        wake(position);
    }

    /** Takes no more work, and waits for what is under way. */
    synchronized void close(Instant deadline) throws InterruptedException {
        closed = true;
        while (workers > 0 && Instant.now().isBefore(deadline)) {
            wait(Duration.between(Instant.now(), deadline).toMillis() + 1);
        }
    }
}
