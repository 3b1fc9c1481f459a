package no.hendelse.bus.internal.delivery;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
    private final PersistenceContexts persistence;

    public Dispatcher(
            Database database,
            Wakeups wakeups,
            Watchdog watchdog,
            RequestScope requestScope,
            PersistenceContexts persistence,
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
        this.persistence = persistence;
    }

    /** What a subscriber's workers do with the messages that they receive together. */
    public BiConsumer<List<Message>, Shift> taskOf(SubscriberModel subscriber) {
        Stragglers stragglers = new Stragglers(means.database(), subscriber.name());
        return (messages, shift) -> {
            try (Environment.Scope ignored = means.database().environment().enter()) {
                runs(
                                messages,
                                message -> message.kind() == Message.Kind.DELIVERY && !message.redelivered(),
                                messages.size())
                        .forEach(alike -> deliver(subscriber, stragglers, alike, shift));
            }
        };
    }

    private void deliver(SubscriberModel subscriber, Stragglers stragglers, List<Message> messages, Shift shift) {
        Message first = messages.get(0);
        List<Ticket> own = messages.stream()
                .map(message ->
                        new Ticket(subscriber.name(), message.position(), message.generation(), message.topic()))
                .collect(Collectors.toCollection(ArrayList::new));
        Ticket probed = own.get(0);
        Predicate<List<Ticket>> run = tickets ->
                runs(tickets, ticket -> !first.redelivered() && Batch.takes(subscriber, ticket), subscriber.batch())
                        .stream()
                        .allMatch(together -> run(subscriber, together, first.redelivered(), shift));
        if (subscriber.concurrency() == 1
                && !stragglers.catchUp(messages, found -> {
                    own.removeAll(Set.copyOf(found));
                    return run.test(found);
                })) {
            return;
        }
        if (first.kind() == Message.Kind.PROBE) {
            lostMessages.recover(probed, first.sentAt());
        }
        if (!run.test(own)) {
            stragglers.forget();
        }
    }

    /** In their order: neighbours that may go together, and each of the others alone. */
    private static <T> List<List<T>> runs(List<T> items, Predicate<T> together, int most) {
        List<List<T>> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < items.size(); start = end++) {
            while (end < items.size()
                    && end - start < most
                    && together.test(items.get(start))
                    && together.test(items.get(end))) {
                end++;
            }
            runs.add(items.subList(start, end));
        }
        return runs;
    }

    /** One attempt, for a caller that has a queue of its own for what that releases. Returns whether it settled. */
    boolean attempt(SubscriberModel subscriber, Ticket ticket, Shift shift, Consumer<Ticket> released) {
        Attempt attempt = new Attempt(means, subscriber, ticket, shift);
        requestScope.call(() -> attempt.make(ticket.generation() > 0)).ifPresent(released);
        return attempt.hasSettled();
    }

    /** Returns false if one was left untried, because of a pause or a stop. */
    private boolean run(SubscriberModel subscriber, List<Ticket> together, boolean mayFollowCrash, Shift shift) {
        List<Ticket> singly = together.size() == 1
                ? together
                : new Batch(means, subscriber, shift, requestScope, persistence).make(together);
        return singly.stream().allMatch(ticket -> run(subscriber, ticket, mayFollowCrash, shift));
    }

    /** Tries a delivery, and then those that it was holding. They are older than anything in the queue, so they do not go through it again. */
    private boolean run(SubscriberModel subscriber, Ticket first, boolean mayFollowCrash, Shift shift) {
        Optional<Ticket> next = Optional.of(first);
        while (next.isPresent() && shift.isRunning()) {
            Attempt attempt = new Attempt(means, subscriber, next.get(), shift);
            // After a crash it comes back in a new message if it had a lease, or had to wait to run alone.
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
