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
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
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

    Attempt(Dispatcher dispatcher, SubscriberModel subscriber, Due due, Worker worker) {
        this.dispatcher = dispatcher;
        this.database = dispatcher.database();
        this.claims = new Claims(database, subscriber);
        this.subscriber = subscriber;
        this.handler = subscriber.handlers().get(due.envelope().topic());
        this.worker = worker;
        this.due = due;
        this.row = due.row();
        this.watchdog = new Watchdog(dispatcher.timer(), subscriber.timeout());
    }

    static boolean needsLease(SubscriberModel subscriber, Due due) {
        return due.interrupted()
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
            dispatcher.later().accept(Wakeup.now(due.envelope().topic(), row.position(), List.of(subscriber.name())));
            return Outcome.NOT_TAKEN;
        }
        try {
            return needsLease(subscriber, due) ? underLease() : inTransaction(claims::claim, this::handle);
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
            Optional.ofNullable(observation).ifPresent(Observation::close);
        }
    }

    private Outcome underLease() {
        alone.set(due.unfinishedStarts() > 0 && ALONE.tryAcquire());
        if (due.unfinishedStarts() > 0 && !alone.get()) {
            return Outcome.NOT_TAKEN;
        }
        backend = claims.lease(row, isExternal(handler) ? subscriber.timeout().plus(LEASE_MARGIN) : UNTIL_CLAIM)
                .orElse(null);
        if (backend == null) {
            return Outcome.NOT_TAKEN;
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
                    rest.run();
                    return true;
                })));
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
        return watched(
                abort,
                () -> known.call(subscriber.name(), due.envelope(), Reader.payloadOf(database, due), due.attempt()));
    }

    private <T> T watched(Database.Abort abort, Callable<T> work) {
        Cause.set(due.envelope());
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

    private Failures failures() {
        return new Failures(dispatcher, subscriber, row, due.envelope());
    }

    /** If a stuck thread returns after its successor has done this, the generation has moved on and nothing changes. */
    private Outcome record(Throwable failure, boolean timeout) {
        Failures failures = failures();
        database.inTransaction(() -> {
            boolean outage = failures.isOurOutage(requireNonNull(backend), failure, began);
            requireNonNull(backend).end(database);
            if (outage || (!timeout && !worker.isRunning())) {
                failures.postpone();
            } else {
                count(failures, failure);
            }
        });
        return Outcome.FAILED;
    }

    private void count(Failures failures, Throwable failure) {
        Optional<Duration> wait = dispatcher.retries().waitAfter(subscriber, failure, due.attemptInSchedule());
        // The error about an event that was never read quotes nothing from it.
        ErrorText error = isReadable(subscriber, due)
                ? ErrorText.of(
                        failure, requireNonNull(handler).masking(due.envelope(), Reader.payloadOf(database, due))::text)
                : ErrorText.of(failure);
        // A topic that the subscriber no longer hears must not stop its other topics.
        if (failures.fail(error, wait, /* holdsKey= */ handler != null)) {
            Optional.ofNullable(observation).ifPresent(observed -> observed.failed(error.summary()));
            // Without the message, which may quote personal data. The console has it.
            wait.ifPresent(next -> LOG.info(() -> "Attempt " + due.attempt() + " of "
                    + due.envelope().id() + " for " + subscriber.name() + " failed; the next is in " + next));
        }
    }
}
