package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import org.jspecify.annotations.Nullable;

/**
 * Several deliveries in one transaction. It records no failure: if anything goes wrong it rolls back, and each delivery
 * gets an {@link Attempt} of its own.
 */
final class Batch {
    private final Attempt.Means means;
    private final Database database;
    private final SubscriberModel subscriber;
    private final Shift shift;
    private final RequestScope requestScope;
    private final PersistenceContexts persistence;
    private final List<Runnable> tallies = new ArrayList<>();
    private List<Ticket> released = List.of();
    private Watchdog.@Nullable Deadline deadline;

    Batch(
            Attempt.Means means,
            SubscriberModel subscriber,
            Shift shift,
            RequestScope requestScope,
            PersistenceContexts persistence) {
        this.means = means;
        this.database = means.database();
        this.subscriber = subscriber;
        this.shift = shift;
        this.requestScope = requestScope;
        this.persistence = persistence;
    }

    /** Whether it is a first attempt, by a handler that runs in the delivery's transaction. */
    static boolean takes(SubscriberModel subscriber, Ticket ticket) {
        Handler handler = subscriber.handlers().get(ticket.topic());
        return ticket.generation() == 0 && handler != null && !handler.external();
    }

    /** Returns what is left to try singly: those that it did not settle, and those that it has released. */
    List<Ticket> make(List<Ticket> tickets) {
        try {
            Set<Long> settled = database.inNewTransaction(subscriber.timeout(), abort -> handleAll(tickets, abort));
            tallies.forEach(Runnable::run);
            return Stream.concat(
                            released.stream(), tickets.stream().filter(ticket -> !settled.contains(ticket.position())))
                    .toList();
        } catch (RuntimeException | Error uncounted) {
            return tickets;
        } finally {
            Cause.clear();
            stopWatching();
        }
    }

    private Set<Long> handleAll(List<Ticket> tickets, Database.Abort abort) {
        SortedMap<Long, Claim> claims = means.claims().claimAll(subscriber.name(), tickets, subscriber.timeout());
        for (Claim claim : claims.values()) {
            stopWatching();
            if (!shift.isRunning()) {
                throw new IllegalStateException("The worker is stopping");
            }
            // The broker flags the messages of a worker that is given up on, and then they run singly.
            deadline = means.watchdog().watch(subscriber.timeout(), timeout -> shift.handOver(abort::run));
            requestScope.call(() -> handle(claim));
            Thread.interrupted();
            deadline.missed().ifPresent(timeout -> {
                throw new AttemptFailed(timeout);
            });
        }
        Cause.setAmbiguous();
        database.afterCommit(Cause::clear);
        database.beforeCommit(() -> released = means.claims().releaseNext(subscriber.name(), claims.values()));
        return claims.keySet();
    }

    private boolean handle(Claim claim) {
        Envelope envelope = claim.envelope();
        Cause.set(envelope);
        try (Observation observation =
                new Observation(means.tracing(), means.tally(), envelope, subscriber.name(), claim.attempt())) {
            Handler handler = requireNonNull(subscriber.handlers().get(envelope.topic()));
            AttemptFailed.unchecked(() ->
                    handler.call(subscriber.name(), envelope, means.claims().payloadOf(claim), claim.attempt()));
            persistence.flushAndClear();
            return tallies.add(() -> observation.delivered(Optional.of(claim.waited())));
        }
    }

    private void stopWatching() {
        if (deadline != null) {
            deadline.close();
        }
    }
}
