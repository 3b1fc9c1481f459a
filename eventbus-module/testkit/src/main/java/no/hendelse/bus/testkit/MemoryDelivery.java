package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Consumer;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Due;
import no.hendelse.bus.internal.delivery.Handed;
import no.hendelse.bus.internal.delivery.Verdict;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.outbox.FiredEvent;
import no.hendelse.bus.internal.state.DeliveryRow;
import org.jspecify.annotations.Nullable;

/** One event for one subscriber. */
final class MemoryDelivery {
    enum State {
        PENDING,
        DEAD,
        /** Delivered or discarded. */
        SETTLED
    }

    final FiredEvent event;
    final SubscriberModel subscriber;
    final Handler handler;
    final long position;
    private final boolean backfill;
    State state = State.PENDING;
    int attempts;
    int replayedAfter;
    /** With those that used no attempt. */
    int failures;

    boolean started;

    /** Set once a list with this delivery has failed. */
    boolean singly;

    /** By the bus's own time. Only an open breaker makes a retry wait. */
    Instant notBefore = Instant.EPOCH;

    private Duration throttled = Duration.ZERO;
    private boolean probed;

    /** Whether the test has looked at its last failure. */
    boolean seen;

    private @Nullable Throwable failure;

    MemoryDelivery(FiredEvent event, SubscriberModel subscriber, long position, boolean backfill) {
        this.event = event;
        this.subscriber = subscriber;
        this.handler = requireNonNull(subscriber.handlers().get(event.envelope().topic()));
        this.position = position;
        this.backfill = backfill;
    }

    /** The delivery as the engine's decisions take it. */
    Due due() {
        Contents stored = event.contents();
        return new Due(
                new DeliveryRow(subscriber.name(), position, 0, position, Instant.EPOCH),
                orderingKey(),
                event.envelope(),
                stored.payload(),
                stored.context(),
                new Delivery(event.envelope().id() + ":" + subscriber.name(), attempts + 1, position, backfill),
                new Due.Past(attempts - replayedAfter, throttled, probed, 0, false),
                OptionalLong.empty());
    }

    Handed hand() {
        started = true;
        return new Handed(due(), handler, event::contents, () -> () -> {});
    }

    boolean sharesLaneWith(MemoryDelivery other) {
        return subscriber.name().equals(other.subscriber.name())
                && event.envelope().environment() == other.event.envelope().environment();
    }

    /** Whether this, being earlier, keeps the other waiting. */
    boolean blocks(MemoryDelivery later) {
        return state != State.SETTLED
                && sharesLaneWith(later)
                && orderingKey() != null
                && Objects.equals(orderingKey(), later.orderingKey());
    }

    private @Nullable String orderingKey() {
        return subscriber.order() == Subscriber.Order.PER_TOPIC
                ? event.envelope().topic()
                : event.envelope().key();
    }

    void failed(Throwable thrown, Verdict verdict, boolean waitsForBreaker, Instant now) {
        failures++;
        state = verdict.next().isPresent() ? State.PENDING : State.DEAD;
        notBefore = now.plus(verdict.next().orElse(Duration.ZERO));
        if (verdict.cost() == Verdict.Cost.THROTTLED) {
            throttled = throttled.plus(verdict.next().orElseThrow());
            return;
        }
        probed = waitsForBreaker || verdict.cost() == Verdict.Cost.FIRST_PROBE;
        if (verdict.cost() == Verdict.Cost.ATTEMPT) {
            attempts++;
            failure = thrown;
            throttled = Duration.ZERO;
            seen = false;
        }
    }

    void replay() {
        state = State.PENDING;
        replayedAfter = attempts;
        probed = false;
    }

    Throwable failure() {
        return requireNonNull(failure);
    }

    /** Tells the observers that the delivery is discarded, with its event as the cause of the events that they fire. */
    void discard(Catalog catalog, String reason, Consumer<Discarded> observers) {
        // First, as in production, where an observer may thus enqueue the job's unique key again.
        state = State.SETTLED;
        Envelope envelope = event.envelope();
        Runnable endCause =
                Cause.enter(() -> new Cause(envelope, event.contents().context()));
        try (Environment.Scope ignored = envelope.environment().enter()) {
            DomainEvent read =
                    catalog.readIfPossible(envelope, event.contents().payload()).orElse(null);
            observers.accept(new Discarded(subscriber.name(), envelope, read, reason));
        } finally {
            endCause.run();
        }
    }

    /** As an operator would see it, without the event's personal data. */
    DeadLetter deadLetter(Catalog catalog) {
        Envelope envelope = event.envelope();
        return new DeadLetter(
                envelope.environment(),
                envelope.id(),
                envelope.topic(),
                subscriber.name(),
                attempts,
                ErrorText.of(failure(), catalog.masking(envelope, event.contents())::text)
                        .summary());
    }
}
