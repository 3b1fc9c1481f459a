package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Optional;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.ErrorText;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.operations.DeliveryState;
import org.jspecify.annotations.Nullable;

/** One event for one subscriber. */
final class MemoryDelivery {
    final MemoryEvent event;
    final SubscriberModel subscriber;
    DeliveryState state = DeliveryState.PENDING;
    int attempts;
    int replayedAfter;

    /** Whether the test has looked at its death. */
    boolean seen;

    private @Nullable Throwable failure;

    MemoryDelivery(MemoryEvent event, SubscriberModel subscriber) {
        this.event = event;
        this.subscriber = subscriber;
    }

    /** Whether this, being earlier, keeps the other waiting. */
    boolean blocks(MemoryDelivery later) {
        return state != DeliveryState.DELIVERED
                && subscriber.name().equals(later.subscriber.name())
                && event.envelope().environment() == later.event.envelope().environment()
                && orderingKey() != null
                && Objects.equals(orderingKey(), later.orderingKey());
    }

    private @Nullable String orderingKey() {
        return subscriber.order() == Subscriber.Order.PER_TOPIC
                ? event.topic().name()
                : event.envelope().key();
    }

    void failed(Throwable thrown, Retries retries) {
        failure = thrown;
        seen = false;
        state = retries.waitAfter(subscriber, thrown, attempts - replayedAfter).isPresent()
                ? DeliveryState.FAILING
                : DeliveryState.DEAD;
    }

    Throwable failure() {
        return requireNonNull(failure);
    }

    DeadLetter deadLetter() {
        Envelope envelope = event.envelope();
        Masking masking = new Masking(event.payload(), Optional.of(event.topic()), envelope.version());
        return new DeadLetter(
                envelope.environment(),
                envelope.id(),
                envelope.topic(),
                subscriber.name(),
                attempts,
                ErrorText.of(failure(), masking::text).summary());
    }
}
