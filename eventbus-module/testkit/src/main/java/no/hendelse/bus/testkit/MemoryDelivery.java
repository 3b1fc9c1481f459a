package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import no.hendelse.bus.Completion;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.spi.testkit.Rules;
import org.jspecify.annotations.Nullable;

/** One event for one subscriber. */
final class MemoryDelivery {
    enum State {
        PENDING,
        DEAD,
        /** Delivered or discarded. */
        SETTLED
    }

    final MemoryEvent event;
    final Rules.Receiver subscriber;
    final long position;
    private final boolean backfill;
    State state = State.PENDING;
    int attempts;
    int replayedAfter;
    /** With those that used no attempt. */
    int failures;

    Duration throttled = Duration.ZERO;

    /** Whether the test has looked at its last failure. */
    boolean seen;

    private @Nullable Throwable failure;

    MemoryDelivery(MemoryEvent event, Rules.Receiver subscriber, long position, boolean backfill) {
        this.event = event;
        this.subscriber = subscriber;
        this.position = position;
        this.backfill = backfill;
    }

    Optional<Completion> call() throws Exception {
        return subscriber.call(
                event.stored(),
                new Delivery(event.envelope().id() + ":" + subscriber.name(), attempts, position, backfill));
    }

    /** Whether this, being earlier, keeps the other waiting. */
    boolean blocks(MemoryDelivery later) {
        return state != State.SETTLED
                && subscriber.name().equals(later.subscriber.name())
                && event.envelope().environment() == later.event.envelope().environment()
                && orderingKey() != null
                && Objects.equals(orderingKey(), later.orderingKey());
    }

    private @Nullable String orderingKey() {
        return subscriber.orderingKey(event.stored());
    }

    void failed(Throwable thrown, int allowedAttempts) {
        failure = thrown;
        throttled = Duration.ZERO;
        seen = false;
        state = subscriber.triesAgain(thrown, attempts - replayedAfter, allowedAttempts) ? State.PENDING : State.DEAD;
    }

    Throwable failure() {
        return requireNonNull(failure);
    }

    DeadLetter deadLetter(Rules rules) {
        Envelope envelope = event.envelope();
        return new DeadLetter(
                envelope.environment(),
                envelope.id(),
                envelope.topic(),
                subscriber.name(),
                attempts,
                rules.describe(failure(), event.stored()));
    }
}
