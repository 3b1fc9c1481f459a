package no.hendelse.bus.internal.delivery;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;

/** Turns one environment's messages into attempts. It throws only when the database is away, which costs no attempt. */
public final class Dispatcher {
    private final Attempt.Means means;
    private final LostMessages lostMessages;
    private final RequestScope requestScope;

    public Dispatcher(
            Database database,
            Wakeups wakeups,
            Watchdog watchdog,
            RequestScope requestScope,
            Retries retries,
            Tracing tracing,
            Tally tally) {
        Failures failures = new Failures(database);
        this.means = new Attempt.Means(
                database,
                new Claims(database),
                failures,
                new StartMarks(database, failures, wakeups),
                wakeups,
                watchdog,
                retries,
                tracing,
                tally);
        this.lostMessages = new LostMessages(database, wakeups);
        this.requestScope = requestScope;
    }

    /** What a subscriber's workers do with each message. */
    public BiConsumer<Message, Shift> taskOf(SubscriberModel subscriber) {
        Stragglers stragglers = new Stragglers(means.database(), subscriber.name());
        return (message, shift) -> {
            Ticket ticket = new Ticket(subscriber.name(), message.position(), message.generation(), message.topic());
            Predicate<Ticket> run = first -> run(subscriber, first, message.redelivered(), shift);
            try (Environment.Scope ignored = means.database().environment().enter()) {
                if (subscriber.concurrency() == 1 && !stragglers.catchUp(message, run)) {
                    return;
                }
                if (message.kind() == Message.Kind.PROBE) {
                    lostMessages.recover(ticket, message.sentAt());
                }
                if (!run.test(ticket)) {
                    stragglers.forget();
                }
            }
        };
    }

    /**
     * Tries a delivery, and then those that it was holding. They are older than anything in the queue, so they do not
     * go through it again. Returns false if one was left untried, because of a pause or a stop.
     */
    private boolean run(SubscriberModel subscriber, Ticket first, boolean mayFollowCrash, Shift shift) {
        Optional<Ticket> next = Optional.of(first);
        while (next.isPresent() && shift.isRunning()) {
            Attempt attempt = new Attempt(means, subscriber, next.get(), shift);
            // One that has been through a crash comes back in a new message if it had a lease, or had to wait to run
            // alone.
            boolean marked =
                    mayFollowCrash || (first.generation() > 0 && next.get().equals(first));
            next = requestScope.call(() -> attempt.make(marked));
            if (attempt.metPause()) {
                return false;
            }
        }
        return next.isEmpty();
    }
}
