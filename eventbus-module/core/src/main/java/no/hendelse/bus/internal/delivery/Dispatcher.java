package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import org.jspecify.annotations.Nullable;

/** Makes attempts at one environment's deliveries. It throws only when the database is away, which costs no attempt. */
public final class Dispatcher {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class.getName());

    /** How long an external handler's lease outlasts its timeout, for the completion to commit in. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(15);

    private static final Duration AFTER_OUTAGE = Duration.ofSeconds(1);
    private static final Duration FOR_ANOTHER_NODE = Duration.ofSeconds(5);

    private final Database database;
    private final Claims claims;
    private final Failures failures;
    private final LostMessages lostMessages;
    private final Wakeups wakeups;
    private final Watchdog watchdog;
    private final RequestScope requestScope;
    private final Retries retries;

    public Dispatcher(
            Database database, Wakeups wakeups, Watchdog watchdog, RequestScope requestScope, Retries retries) {
        this.database = database;
        this.claims = new Claims(database);
        this.failures = new Failures(database);
        this.lostMessages = new LostMessages(database, wakeups);
        this.wakeups = wakeups;
        this.watchdog = watchdog;
        this.requestScope = requestScope;
        this.retries = retries;
    }

    /**
     * Tries the message's delivery, and then those that it was holding. They are older than anything in the queue, so
     * they do not go through it again.
     */
    public void dispatch(SubscriberModel subscriber, Message message, BooleanSupplier running) {
        Ticket first = new Ticket(subscriber.name(), message.position(), message.generation(), message.topic());
        if (message.kind() == Message.Kind.PROBE) {
            lostMessages.recover(first, message.sentAt());
        }
        try (Environment.Scope ignored = database.environment().enter()) {
            Optional<Ticket> next = Optional.of(first);
            while (next.isPresent() && running.getAsBoolean()) {
                Attempt attempt = new Attempt(subscriber, next.get(), running);
                next = requestScope.call(attempt::make);
            }
        }
    }

    private final class Attempt {
        private final SubscriberModel subscriber;
        private final @Nullable Handler handler;
        private final BooleanSupplier running;
        private Ticket ticket;
        private @Nullable Claim claim;
        private Optional<TimeoutException> timedOut = Optional.empty();
        private Optional<Ticket> released = Optional.empty();

        Attempt(SubscriberModel subscriber, Ticket ticket, BooleanSupplier running) {
            this.subscriber = subscriber;
            this.handler = subscriber.handlers().get(ticket.topic());
            this.ticket = ticket;
            this.running = running;
        }

        /** Returns the delivery that this one was holding, if it settled. */
        Optional<Ticket> make() {
            try {
                if (handler != null && handler.external()) {
                    callOutside();
                } else {
                    inTransaction(this::callInside);
                }
                return released;
            } catch (RuntimeException | Error e) {
                Claim failed = claim;
                if (failed == null) {
                    throw e;
                }
                database.inTransaction(() -> record(failed, e));
                wakeups.wake(database.environment());
                return Optional.empty();
            } finally {
                Cause.clear();
            }
        }

        private void callInside() {
            take(null).ifPresent(taken -> {
                claim = taken;
                handle(taken);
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
            Optional<Completion> completion = handle(taken);
            inTransaction(() -> {
                if (claims.settleLeased(ticket, subscriber.timeout())) {
                    completion.ifPresent(rest -> watched(taken, () -> {
                        rest.run();
                        return true;
                    }));
                    releaseNextAtCommit(taken);
                }
            });
        }

        private Optional<Claim> take(@Nullable Duration lease) {
            Optional<Claim> taken = claims.claim(ticket, subscriber.timeout(), lease);
            // Neither taken nor held, yet current: the message came early, or the blocker settled just now.
            // A hold wakes the relay too, which has skipped the blocker's retry if it found the row locked.
            if (taken.isEmpty() && (claims.hold(ticket) || claims.sendAgain(ticket))) {
                database.afterCommit(() -> wakeups.wake(database.environment()));
            }
            return taken;
        }

        private Optional<Completion> handle(Claim taken) {
            Handler known = handler;
            if (known == null) {
                throw new PermanentFailure("The subscriber " + subscriber.name() + " has no handler for "
                        + ticket.topic() + " in this build. Bring it back and replay, or retire the subscription");
            }
            return watched(
                    taken, () -> known.call(subscriber.name(), taken.envelope(), taken.payload(), taken.attempt()));
        }

        private <T> T watched(Claim taken, Callable<T> work) {
            Cause.set(taken.envelope());
            Watchdog.Deadline deadline = watchdog.watch(subscriber.timeout());
            T result;
            try (deadline) {
                result = AttemptFailed.unchecked(work);
            } finally {
                timedOut = deadline.missed();
            }
            if (timedOut.isPresent()) {
                throw new AttemptFailed(timedOut.get());
            }
            return result;
        }

        /** As the last statement it also exposes an SQL error that the handler swallowed. */
        private void releaseNextAtCommit(Claim taken) {
            database.beforeCommit(() -> released = claims.releaseNext(subscriber.name(), taken.orderingKey()));
        }

        private void inTransaction(Runnable work) {
            database.inNewTransaction(subscriber.timeout(), () -> {
                work.run();
                return true;
            });
        }

        private void record(Claim failed, Throwable thrown) {
            if (timedOut.isEmpty() && (!running.getAsBoolean() || failures.isOurOutage(failed, thrown))) {
                failures.postpone(ticket, AFTER_OUTAGE);
                return;
            }
            int version = failed.envelope().version();
            Optional<Topic> topic = Optional.ofNullable(handler).map(Handler::topic);
            boolean readable = topic.flatMap(known -> known.shape(version)).isPresent();
            if (!readable && failures.isForAnotherNode(ticket, version)) {
                failures.postpone(ticket, FOR_ANOTHER_NODE);
                return;
            }
            Throwable failure = timedOut.isPresent() ? timedOut.get() : thrown;
            Optional<Duration> wait = retries.waitAfter(subscriber, failure, failed.attemptInSchedule());
            // The error about an event that was never read quotes nothing from it.
            ErrorText error = readable
                    ? ErrorText.of(failure, new Masking(failed.payload(), topic, version)::text)
                    : ErrorText.of(failure);
            boolean counted = failures.fail(ticket, error, wait);
            if (counted && handler == null) {
                failures.holdNothing(ticket.nextGeneration());
            }
            if (counted && wait.isPresent()) {
                // Without the message, which may quote personal data. The console has it.
                LOG.info(() -> "Attempt " + failed.attempt() + " of "
                        + failed.envelope().id() + " for " + subscriber.name() + " failed; the next is in "
                        + wait.get());
            }
        }
    }
}
