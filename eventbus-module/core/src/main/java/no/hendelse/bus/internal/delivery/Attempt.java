package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Logger;
import no.hendelse.bus.Completion;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import no.hendelse.bus.spi.Wakeup;
import org.jspecify.annotations.Nullable;

/** One try at one delivery, from its claim to the record of how it went. It throws only when the bus's own statements fail. */
final class Attempt {
    private static final Logger LOG = Logger.getLogger(Attempt.class.getName());

    /** How long an external handler's lease outlasts its timeout, for the completion to commit in. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(15);

    /** Any other handler's lease need last only until its claim, which then locks the delivery. */
    private static final Duration UNTIL_CLAIM = Duration.ofSeconds(3);

    private static final int FATAL_STARTS = 3;
    private static final String FATAL = "The server stopped " + FATAL_STARTS + " times in the middle of this delivery."
            + " Its handler may call System.exit, crash in native code or run out of memory";

    /** Deliveries with an unfinished start run one at a time on a node, so that a crash is not held against the others. */
    private static final Semaphore ALONE = new Semaphore(1);

    private final Dispatcher dispatcher;
    private final Database database;
    private final Claims claims;
    private final Pacing pacing;
    private final SubscriberModel subscriber;
    private final @Nullable Handler handler;
    private final Worker worker;
    private final Due due;
    private final Watchdog watchdog;
    private final long began = System.nanoTime();
    private final AtomicBoolean alone = new AtomicBoolean();

    private volatile DeliveryRow row;

    /** Null until the attempt has begun. */
    private volatile @Nullable Backend backend;

    private volatile @Nullable Observation observation;
    private volatile @Nullable Contents contents;
    private AutoCloseable restoredContext = () -> {};

    Attempt(Dispatcher dispatcher, SubscriberModel subscriber, Due due, Worker worker) {
        this.dispatcher = dispatcher;
        this.database = dispatcher.database();
        this.claims = new Claims(database, subscriber);
        this.pacing = new Pacing(database, subscriber);
        this.subscriber = subscriber;
        this.handler = subscriber.handlers().get(due.envelope().topic());
        this.worker = worker;
        this.due = due;
        this.row = due.row();
        this.watchdog = new Watchdog(dispatcher.timer(), subscriber.timeout());
    }

    static boolean needsLease(SubscriberModel subscriber, Due due) {
        return due.interrupted()
                || !subscriber.pace().isFree()
                || isExternal(subscriber.handlers().get(due.envelope().topic()));
    }

    static boolean isReadable(SubscriberModel subscriber, Due due) {
        Handler handler = subscriber.handlers().get(due.envelope().topic());
        return handler != null
                && handler.topic().shape(due.envelope().version()).isPresent();
    }

    private static boolean isExternal(@Nullable Handler handler) {
        return handler != null && handler.external();
    }

    Outcome make() {
        if (!isReadable(subscriber, due) && failures().isForAnotherNode()) {
            wake(row.position());
            return Outcome.NOT_TAKEN;
        }
        try {
            Outcome outcome = needsLease(subscriber, due) ? underLease() : inTransaction(claims::claim, this::handle);
            if (outcome == Outcome.SETTLED
                    && subscriber.pace().breaker() > 0
                    && database.inTransaction(pacing::succeeded)) {
                wake(0);
            }
            return outcome;
        } catch (RuntimeException | Error e) {
            watchdog.stop();
            if (backend == null) {
                throw e;
            }
            Optional<TimeoutException> timeout = watchdog.missed();
            return record(timeout.isPresent() ? timeout.get() : e, timeout.isPresent());
        } finally {
            letOthersStart();
            Cause.clear();
            endContext();
            Optional.ofNullable(observation).ifPresent(Observation::close);
        }
    }

    /** The attempt has ended, so a failure here must not count against it. */
    private void endContext() {
        try {
            restoredContext.close();
        } catch (Exception e) {
            LOG.warning("Closing the context of " + due.envelope().id() + " failed with "
                    + e.getClass().getName());
        }
    }

    private Outcome underLease() {
        alone.set(due.unfinishedStarts() > 0 && ALONE.tryAcquire());
        if (due.unfinishedStarts() > 0 && !alone.get()) {
            return Outcome.NOT_TAKEN;
        }
        Optional<Outcome> refusal = database.inBareTransaction(this::lease);
        if (refusal.isPresent()) {
            return refusal.get();
        }
        row = row.leased();
        if (due.unfinishedStarts() >= FATAL_STARTS) {
            throw new PermanentFailure(FATAL);
        }
        if (!isExternal(handler)) {
            return inTransaction(claims::claimLeased, this::handle);
        }
        Optional<Completion> completion = handle(() -> {});
        watchdog.stop();
        return inTransaction(
                claims::claimLeased,
                abort -> completion.ifPresent(rest -> watched(abort, () -> {
                    // An erasure during the call must hold for what the completion fires.
                    if (requireNonNull(contents).context() != null) {
                        Cause.set(due.envelope(), Reader.stored(database, due).context());
                    }
                    rest.run();
                    return true;
                })));
    }

    /** Empty if the attempt has its lease, and with that its turn in the subscriber's pace. */
    private Optional<Outcome> lease() {
        Optional<Pacing.State> pace = subscriber.pace().isFree() ? Optional.empty() : Optional.of(pacing.lock());
        if (pace.isPresent() && pace.get().untilNextStart().compareTo(Duration.ZERO) > 0) {
            worker.holdOff(pace.get().untilNextStart());
            return Optional.of(Outcome.TOO_EARLY);
        }
        Optional<Backend> leased =
                claims.lease(row, isExternal(handler) ? subscriber.timeout().plus(LEASE_MARGIN) : UNTIL_CLAIM);
        leased.ifPresent(taken -> {
            pace.ifPresent(pacing::started);
            database.afterCommit(() -> backend = taken);
        });
        return leased.isPresent() ? Optional.empty() : Optional.of(Outcome.NOT_TAKEN);
    }

    private Outcome inTransaction(Function<DeliveryRow, Optional<Backend>> claim, Consumer<Database.Abort> work) {
        boolean claimed = database.inNewTransaction(subscriber.timeout(), abort -> {
            Optional<Backend> taken = claim.apply(row);
            taken.ifPresent(found -> {
                backend = found;
                work.accept(abort);
                dispatcher.persistence().flush();
                database.checkAtCommit();
            });
            return taken.isPresent();
        });
        watchdog.stop();
        if (!claimed) {
            return Outcome.NOT_TAKEN;
        }
        requireNonNull(observation).delivered(due.latency());
        return Outcome.SETTLED;
    }

    private Optional<Completion> handle(Database.Abort abort) {
        observation = dispatcher.observe(subscriber, due);
        Handler known = handler;
        if (known == null) {
            throw new PermanentFailure("The subscriber " + subscriber.name() + " has no handler for "
                    + due.envelope().topic() + " in this build. Bring it back and replay, or retire the subscription");
        }
        Contents stored = Reader.contentsOf(database, due);
        contents = stored;
        Cause.set(due.envelope(), stored.context());
        return watched(abort, () -> {
            restoredContext = dispatcher.catalog().restoreContext(stored);
            return known.call(due.envelope(), stored.payload(), due.delivery());
        });
    }

    private <T> T watched(Database.Abort abort, Callable<T> work) {
        return watchdog.call(
                work,
                timeout -> worker.replace(() -> {
                    abort.run();
                    letOthersStart();
                    return record(timeout, true);
                }));
    }

    private void letOthersStart() {
        if (alone.getAndSet(false)) {
            ALONE.release();
        }
    }

    private void wake(long from) {
        dispatcher.later().accept(Wakeup.now(due.envelope().topic(), from, List.of(subscriber.name())));
    }

    private Failures failures() {
        return new Failures(dispatcher, subscriber, row, due.envelope());
    }

    /** If a stuck thread returns after its successor has done this, the generation has moved on and nothing changes. */
    private Outcome record(Throwable failure, boolean timeout) {
        database.inTransaction(() -> {
            boolean outage = failures().isOurOutage(requireNonNull(backend), failure, began);
            requireNonNull(backend).end(database);
            // The error about an event that was never read quotes nothing from it.
            Contents read = isReadable(subscriber, due) ? contents : null;
            new Verdict(dispatcher, subscriber, due, row)
                    .on(failure, outage || (!timeout && !worker.isRunning()), read)
                    .ifPresent(error ->
                            Optional.ofNullable(observation).ifPresent(observed -> observed.failed(error.summary())));
        });
        return Outcome.FAILED;
    }
}
