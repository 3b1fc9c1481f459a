package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.logging.Logger;
import no.hendelse.bus.Completion;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;

/** One try at one delivery, from its claim to the record of how it went. */
final class Attempt {
    private static final Logger LOG = Logger.getLogger(Attempt.class.getName());

    /** How long an external handler's lease outlasts its timeout, for the completion to commit in. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(15);

    private static final Duration AFTER_OUTAGE = Duration.ofSeconds(1);
    private static final Duration FOR_ANOTHER_NODE = Duration.ofMillis(500);

    /** What all attempts in one environment share. */
    record Means(
            Database database,
            Claims claims,
            Failures failures,
            StartMarks marks,
            Wakeups wakeups,
            Watchdog watchdog,
            Retries retries,
            Tracing tracing,
            Tally tally) {}

    private final Means means;
    private final Database database;
    private final Claims claims;
    private final Failures failures;
    private final SubscriberModel subscriber;
    private final @Nullable Handler handler;
    private final Shift shift;
    private final StartMarks.Start start;
    private final long began = System.nanoTime();
    private volatile Ticket ticket;
    private @Nullable Claim claim;
    private Optional<TimeoutException> timedOut = Optional.empty();
    private Optional<Ticket> released = Optional.empty();
    private volatile @Nullable Observation observation;
    private volatile Claim.@Nullable Backend backend;
    private Watchdog.@Nullable Deadline deadline;
    private boolean settled;
    private boolean paused;

    Attempt(Means means, SubscriberModel subscriber, Ticket ticket, Shift shift) {
        this.means = means;
        this.database = means.database();
        this.claims = means.claims();
        this.failures = means.failures();
        this.subscriber = subscriber;
        this.handler = subscriber.handlers().get(ticket.topic());
        this.ticket = ticket;
        this.shift = shift;
        this.start = means.marks().new Start();
    }

    /** Returns the delivery that this one was holding, if it settled. */
    Optional<Ticket> make(boolean mayFollowCrash) {
        boolean external = handler != null && handler.external();
        try (start) {
            if (mayFollowCrash && !start.mark(ticket)) {
                return Optional.empty();
            }
            boolean untroubled = ticket.generation() == 0;
            if (external) {
                callOutside();
            } else {
                inTransaction(this::callInside);
            }
            if (settled) {
                requireNonNull(observation)
                        .delivered(Optional.of(requireNonNull(claim).waited()).filter(time -> untroubled));
            }
            return released;
        } catch (RuntimeException | Error e) {
            Claim failed = claim;
            if (failed == null) {
                throw e;
            }
            record(failed, timedOut.isPresent() ? timedOut.get() : e, timedOut.isPresent());
            return Optional.empty();
        } finally {
            Cause.clear();
            Optional.ofNullable(observation).ifPresent(Observation::close);
        }
    }

    boolean hasSettled() {
        return settled;
    }

    /** Whether the delivery was left as it is, because its subscriber is paused. */
    boolean metPause() {
        return paused;
    }

    private void callInside(Database.Abort abort) {
        take(null).ifPresent(taken -> {
            claim = taken;
            handle(taken, abort);
            releaseNextAtCommit(taken);
        });
    }

    private void callOutside() {
        claim = database.inTransaction(() -> take(subscriber.timeout().plus(LEASE_MARGIN)))
                .orElse(null);
        Claim taken = claim;
        if (taken == null) {
            return;
        }
        ticket = ticket.nextGeneration();
        Optional<Completion> completion;
        try {
            completion = handle(taken, () -> {});
        } finally {
            stopWatching();
        }
        inTransaction(abort -> {
            Optional<Claim.Backend> settling = claims.settleLeased(ticket, subscriber.timeout());
            if (settling.isPresent()) {
                backend = settling.get();
                completion.ifPresent(rest -> watched(taken, abort, () -> {
                    rest.run();
                    return true;
                }));
                releaseNextAtCommit(taken);
            }
        });
    }

    private Optional<Claim> take(@Nullable Duration lease) {
        Optional<Claim> taken = claims.claim(ticket, subscriber.timeout(), lease);
        if (taken.isPresent()) {
            backend = taken.get().backend();
            return taken;
        }
        // The claim would have set the timeouts, and what follows takes locks too.
        database.limit();
        paused = claims.isPaused(ticket);
        // Neither taken nor held, yet current: the message came early, or the blocker settled just now.
        // A hold wakes the relay too, which has skipped the blocker's retry if it found the row locked.
        if (!paused && (claims.hold(ticket) || claims.sendAgain(ticket))) {
            database.afterCommit(this::wakeRelay);
        }
        start.unmark(ticket);
        return taken;
    }

    private Optional<Completion> handle(Claim taken, Database.Abort abort) {
        observation =
                new Observation(means.tracing(), means.tally(), taken.envelope(), subscriber.name(), taken.attempt());
        Handler known = handler;
        if (known == null) {
            throw new PermanentFailure("The subscriber " + subscriber.name() + " has no handler for " + ticket.topic()
                    + " in this build. Bring it back and replay, or retire the subscription");
        }
        return watched(
                taken,
                abort,
                () -> known.call(subscriber.name(), taken.envelope(), claims.payloadOf(taken), taken.attempt()));
    }

    /** The clock runs on through the commit, where the host's JPA callbacks and observers can hang too. */
    private <T> T watched(Claim taken, Database.Abort abort, Callable<T> work) {
        Cause.set(taken.envelope());
        Watchdog.Deadline running = means.watchdog()
                .watch(
                        subscriber.timeout(),
                        timeout -> shift.handOver(() -> {
                            abort.run();
                            start.close();
                            record(taken, timeout, true);
                        }));
        deadline = running;
        T result;
        try {
            result = AttemptFailed.unchecked(work);
        } finally {
            // Or an interrupt that the handler left behind would disturb the commit or the rollback.
            Thread.interrupted();
        }
        running.missed().ifPresent(timeout -> {
            throw new AttemptFailed(timeout);
        });
        return result;
    }

    private void stopWatching() {
        if (deadline != null) {
            deadline.close();
            timedOut = deadline.missed();
        }
    }

    /** As the last statement it also exposes an SQL error that the handler swallowed. */
    private void releaseNextAtCommit(Claim taken) {
        settled = true;
        database.beforeCommit(() -> released = claims.releaseNext(subscriber.name(), taken));
    }

    private void inTransaction(Consumer<Database.Abort> work) {
        try {
            database.inNewTransaction(subscriber.timeout(), abort -> {
                work.accept(abort);
                return true;
            });
        } finally {
            stopWatching();
        }
    }

    /** If a stuck thread returns after its successor has done this, the generation has moved on and nothing changes. */
    private void record(Claim failed, Throwable failure, boolean timeout) {
        database.inTransaction(() -> {
            int version = failed.envelope().version();
            boolean readable = handler != null && handler.topic().shape(version).isPresent();
            boolean outage = failures.isOurOutage(requireNonNull(backend), failure, began);
            failures.end(requireNonNull(backend));
            if (outage || (!timeout && !shift.isRunning())) {
                failures.postpone(ticket, AFTER_OUTAGE);
            } else if (!readable && failures.isForAnotherNode(ticket, version)) {
                failures.postpone(ticket, FOR_ANOTHER_NODE);
                // Or its message group would bring it back here for as long as this node runs.
                shift.stepAside();
            } else {
                count(failed, failure, readable);
            }
        });
        wakeRelay();
    }

    private void count(Claim failed, Throwable failure, boolean readable) {
        Optional<Duration> wait = means.retries().waitAfter(subscriber, failure, failed.attemptInSchedule());
        Optional<Topic> topic = Optional.ofNullable(handler).map(Handler::topic);
        // The error about an event that was never read quotes nothing from it.
        ErrorText error = readable
                ? ErrorText.of(
                        failure,
                        new Masking(
                                claims.payloadOf(failed),
                                topic,
                                failed.envelope().version())::text)
                : ErrorText.of(failure);
        if (!failures.fail(ticket, error, wait)) {
            return;
        }
        Optional.ofNullable(observation).ifPresent(observed -> observed.failed(error.summary()));
        if (handler == null) {
            failures.holdNothing(ticket.nextGeneration());
            claims.releaseNext(subscriber.name(), failed).ifPresent(claims::sendAgain);
        }
        // Without the message, which may quote personal data. The console has it.
        wait.ifPresent(next -> LOG.info(() -> "Attempt " + failed.attempt() + " of "
                + failed.envelope().id() + " for " + subscriber.name() + " failed; the next is in " + next));
    }

    private void wakeRelay() {
        means.wakeups().wake(database.environment());
    }
}
