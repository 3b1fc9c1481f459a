package no.hendelse.bus.internal.delivery;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;

/** Turns one environment's messages into attempts. It throws only when the database is away, which costs no attempt. */
public final class Dispatcher {
    private final Attempt.Means means;
    private final LostMessages lostMessages;
    private final RequestScope requestScope;

    public Dispatcher(
            Database database, Wakeups wakeups, Watchdog watchdog, RequestScope requestScope, Retries retries) {
        Failures failures = new Failures(database);
        this.means = new Attempt.Means(
                database,
                new Claims(database),
                failures,
                new StartMarks(database, failures, wakeups),
                wakeups,
                watchdog,
                retries);
        this.lostMessages = new LostMessages(database, wakeups);
        this.requestScope = requestScope;
    }

    /** What a subscriber's workers do with each message. */
    public BiConsumer<Message, Shift> taskOf(SubscriberModel subscriber) {
        Stragglers stragglers = new Stragglers(means.database(), subscriber.name());
        return (message, shift) -> {
            Ticket ticket = new Ticket(subscriber.name(), message.position(), message.generation(), message.topic());
            if (message.kind() == Message.Kind.PROBE) {
                lostMessages.recover(ticket, message.sentAt());
            }
            Consumer<Ticket> run = first -> run(subscriber, first, message.mayFollowCrash(), shift);
            try (Environment.Scope ignored = means.database().environment().enter()) {
                if (subscriber.concurrency() == 1) {
                    stragglers.catchUp(message, shift, run);
                }
                run.accept(ticket);
            }
        };
    }

    /** Tries a delivery, and then those that it was holding. They are older than anything in the queue, so they do not go through it again. */
    private void run(SubscriberModel subscriber, Ticket first, boolean mayFollowCrash, Shift shift) {
        Optional<Ticket> next = Optional.of(first);
        while (next.isPresent() && shift.isRunning()) {
            Attempt attempt = new Attempt(means, subscriber, next.get(), shift);
            next = requestScope.call(() -> attempt.make(mayFollowCrash));
        }
    }
}
