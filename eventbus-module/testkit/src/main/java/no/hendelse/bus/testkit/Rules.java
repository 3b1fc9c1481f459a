package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.CurrentEnvironment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.JsonSchema;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Handed;
import no.hendelse.bus.internal.delivery.HandlerCall;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.outbox.FiredEvent;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Some topics, subscribers and channels, and how the bus stores their events and calls their handlers. */
final class Rules {
    private final Catalog catalog;

    /** An event as the outbox would have it. */
    static final class Stored {
        private final FiredEvent fired;

        private Stored(FiredEvent fired) {
            this.fired = fired;
        }

        Envelope envelope() {
            return fired.envelope();
        }

        boolean isJob() {
            return fired.isJob();
        }

        @Nullable
        String uniqueKey() {
            return fired.uniqueKey();
        }

        Contents contents() {
            return fired.contents();
        }

        private String payload() {
            return fired.contents().payload();
        }
    }

    /** One version of a topic, with the record that it is read into. */
    record Shape(String topic, int version, boolean isCurrent, Class<?> type, JsonNode schema) {}

    /** Checks the declarations as a deployment does, but allows for those that a test leaves out. */
    Rules(Collection<Class<?>> eventTypes, Map<Class<?>, Object> beans) {
        catalog = new Catalog(eventTypes, beans.keySet(), type -> requireNonNull(beans.get(type)), false);
    }

    /** Whether this record is among the topics, as one that a handler takes is. */
    boolean knows(Class<?> eventType) {
        return catalog.topics().stream().anyMatch(topic -> topic.type() == eventType);
    }

    /** The environment that this thread has entered, if any. */
    static Optional<Environment> chosenEnvironment() {
        return CurrentEnvironment.chosen().map(Environment::valueOf);
    }

    /** A call of the handler that these deliveries share. */
    HandlerCall call(List<Handed> events) {
        return new HandlerCall(catalog, events);
    }

    /** Tells the observers that a delivery is discarded, with its event as the cause of those that they fire. */
    void discard(Receiver subscriber, Stored event, String reason, Consumer<Discarded> observers) {
        Runnable endCause =
                Cause.enter(() -> new Cause(event.envelope(), event.contents().context()));
        try (Environment.Scope ignored = event.envelope().environment().enter()) {
            observers.accept(new Discarded(
                    subscriber.name(),
                    event.envelope(),
                    catalog.readIfPossible(event.envelope(), event.payload()).orElse(null),
                    reason));
        } finally {
            endCause.run();
        }
    }

    /** Empties a subscriber's read model, as a rebuild's start does. */
    void clear(String subscriber) {
        catalog.rebuildable(subscriber)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no Rebuildable subscriber '" + subscriber + "' on this bus"))
                .clear();
    }

    /** Whether a rebuild goes through it. */
    boolean isHistory(Stored event) {
        return catalog.topic(event.envelope().topic()).orElseThrow().isHistory();
    }

    /** Pass the first event of the same transaction, unless this is that. */
    Stored store(DomainEvent event, Instant now, @Nullable Stored first) {
        return new Stored(FiredEvent.of(catalog, event, null, now, first == null ? null : first.fired, Tracing.NONE));
    }

    DomainEvent read(Stored event) {
        return catalog.topic(event.envelope().topic())
                .orElseThrow()
                .read(event.payload(), event.envelope().version());
    }

    /** The failure as an operator would see it, without the event's personal data. */
    String describe(Throwable failure, Stored event) {
        Masking masking = catalog.masking(event.envelope(), event.fired.contents());
        return ErrorText.of(failure, masking::text).summary();
    }

    /** The last event of each recurring topic that has a moment after one time and up to another. */
    List<DomainEvent> recurring(Instant after, Instant until) {
        return catalog.topics().stream()
                .flatMap(topic -> topic.recurrence().stream())
                .filter(recurrence -> !recurrence.nextAfter(after).isAfter(until))
                .map(recurrence -> recurrence.latest(until))
                .toList();
    }

    List<Shape> shapes() {
        return catalog.topics().stream()
                .flatMap(topic -> IntStream.rangeClosed(1, topic.version())
                        .mapToObj(version -> new Shape(
                                topic.name(),
                                version,
                                version == topic.version(),
                                topic.shape(version).orElseThrow(),
                                JsonSchema.of(topic, version))))
                .toList();
    }

    List<Receiver> subscribers() {
        return catalog.subscribers().stream().map(Receiver::new).toList();
    }

    /** As {@code EventBus.subscribe} makes one, with a new name. */
    <T extends DomainEvent> Receiver temporary(Class<T> type, List<String> patterns, BiConsumer<T, Envelope> handler) {
        return new Receiver(catalog.temporary(type, patterns, handler));
    }

    /** A subscriber. */
    static final class Receiver {
        private final SubscriberModel model;

        private Receiver(SubscriberModel model) {
            this.model = model;
        }

        String name() {
            return model.name();
        }

        SubscriberModel model() {
            return model;
        }

        Receiver named(String name) {
            return new Receiver(model.named(name));
        }

        boolean hears(Stored event) {
            return model.handlers().containsKey(event.envelope().topic());
        }

        /** A failure holds the later events that have the same, unless it is null. */
        @Nullable
        String orderingKey(Stored event) {
            return model.order() == Subscriber.Order.PER_TOPIC
                    ? event.envelope().topic()
                    : event.envelope().key();
        }

        Handler handler(Stored event) {
            return requireNonNull(model.handlers().get(event.envelope().topic()));
        }
    }
}
