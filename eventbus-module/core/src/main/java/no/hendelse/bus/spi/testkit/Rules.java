package no.hendelse.bus.spi.testkit;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.CurrentEnvironment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.JsonSchema;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.outbox.FiredEvent;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Some topics, subscribers and channels, and how the bus stores their events and calls their handlers. */
public final class Rules {
    /** How often a bus that never waits tries a handler, unless a test says otherwise. */
    public static final int ATTEMPTS = Retries.IMMEDIATE_ATTEMPTS;

    private final Catalog catalog;

    /** An event as the outbox would have it. */
    public static final class Stored {
        private final FiredEvent fired;

        private Stored(FiredEvent fired) {
            this.fired = fired;
        }

        public Envelope envelope() {
            return fired.envelope();
        }

        public boolean isJob() {
            return fired.isJob();
        }

        public @Nullable String uniqueKey() {
            return fired.uniqueKey();
        }

        private String payload() {
            return fired.contents().payload();
        }
    }

    /** One version of a topic, with the record that it is read into. */
    public record Shape(String topic, int version, boolean isCurrent, Class<?> type, JsonNode schema) {}

    /** Checks the declarations as a deployment does, but allows for those that a test leaves out. */
    public Rules(Collection<Class<?>> eventTypes, Map<Class<?>, Object> beans) {
        catalog = new Catalog(eventTypes, beans.keySet(), type -> requireNonNull(beans.get(type)), false);
    }

    /** Whether this record is among the topics, as one that a handler takes is. */
    public boolean knows(Class<?> eventType) {
        return catalog.topics().stream().anyMatch(topic -> topic.type() == eventType);
    }

    /** The environment that this thread has entered, if any. */
    public static Optional<Environment> chosenEnvironment() {
        return CurrentEnvironment.chosen().map(Environment::valueOf);
    }

    /** Runs work in an event's environment and context, with that event as the cause of those that the work fires. */
    public void whileHandling(Stored event, Completion work) throws Exception {
        Cause.set(event.envelope(), event.fired.contents().context());
        try (Environment.Scope ignored = event.envelope().environment().enter();
                AutoCloseable unusedContext = catalog.restoreContext(event.fired.contents())) {
            work.run();
        } finally {
            Cause.clear();
        }
    }

    /** Tells the observers that a delivery is discarded, with its event as the cause of those that they fire. */
    public void discard(Receiver subscriber, Stored event, String reason, Consumer<Discarded> observers) {
        Cause.set(event.envelope(), event.fired.contents().context());
        try (Environment.Scope ignored = event.envelope().environment().enter()) {
            observers.accept(new Discarded(
                    subscriber.name(),
                    event.envelope(),
                    catalog.readIfPossible(event.envelope(), event.payload()).orElse(null),
                    reason));
        } finally {
            Cause.clear();
        }
    }

    /** Empties a subscriber's read model, as a rebuild's start does. */
    public void clear(String subscriber) {
        catalog.rebuildable(subscriber)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no Rebuildable subscriber '" + subscriber + "' on this bus"))
                .clear();
    }

    /** Whether a rebuild goes through it. */
    public boolean isHistory(Stored event) {
        return catalog.topic(event.envelope().topic()).orElseThrow().isHistory();
    }

    /** The failure, or the first of its causes, that is of this type. */
    public static <T> Optional<T> cause(Throwable failure, Class<T> type) {
        return Retries.cause(failure, type);
    }

    /** Pass the first event of the same transaction, unless this is that. */
    public Stored store(DomainEvent event, Instant now, @Nullable Stored first) {
        return new Stored(FiredEvent.of(catalog, event, null, now, first == null ? null : first.fired, Tracing.NONE));
    }

    public DomainEvent read(Stored event) {
        return catalog.topic(event.envelope().topic())
                .orElseThrow()
                .read(event.payload(), event.envelope().version());
    }

    /** The failure as an operator would see it, without the event's personal data. */
    public String describe(Throwable failure, Stored event) {
        Masking masking = catalog.masking(event.envelope(), event.fired.contents());
        return ErrorText.of(failure, masking::text).summary();
    }

    /** The last event of each recurring topic that has a moment after one time and up to another. */
    public List<DomainEvent> recurring(Instant after, Instant until) {
        return catalog.topics().stream()
                .flatMap(topic -> topic.recurrence().stream())
                .filter(recurrence -> !recurrence.nextAfter(after).isAfter(until))
                .map(recurrence -> recurrence.latest(until))
                .toList();
    }

    public List<Shape> shapes() {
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

    public List<Receiver> subscribers() {
        return catalog.subscribers().stream().map(Receiver::new).toList();
    }

    /** As {@code EventBus.subscribe} makes one, with a new name. */
    public <T extends DomainEvent> Receiver temporary(
            Class<T> type, List<String> patterns, BiConsumer<T, Envelope> handler) {
        return new Receiver(catalog.temporary(type, patterns, handler));
    }

    /** A subscriber. */
    public static final class Receiver {
        private final SubscriberModel model;

        private Receiver(SubscriberModel model) {
            this.model = model;
        }

        public String name() {
            return model.name();
        }

        public Receiver named(String name) {
            return new Receiver(model.named(name));
        }

        public boolean hears(Stored event) {
            return model.handlers().containsKey(event.envelope().topic());
        }

        /** Whether its handler for the event runs outside a transaction. */
        public boolean isExternal(Stored event) {
            return handler(event).external();
        }

        /** A failure holds the later events that have the same, unless it is null. */
        public @Nullable String orderingKey(Stored event) {
            return model.order() == Subscriber.Order.PER_TOPIC
                    ? event.envelope().topic()
                    : event.envelope().key();
        }

        /** Returns what is left to do in the settling transaction. */
        public Optional<Completion> call(Stored event, Delivery delivery) throws Exception {
            return handler(event).call(event.envelope(), event.payload(), delivery);
        }

        /** How many failing keys open its breaker, or 0. */
        public int breaker() {
            return model.pace().breaker();
        }

        /** How long after one attempt's start the next may begin, given how long its breaker has been open. */
        public Duration gap(Optional<Duration> openFor) {
            return model.pace().gap(openFor);
        }

        /** Whether a delivery is tried again after that many failures, where this many attempts are allowed. */
        public boolean triesAgain(Throwable failure, int failures, int attempts) {
            return Retries.immediate(attempts)
                    .waitAfter(model, failure, failures)
                    .isPresent();
        }

        private Handler handler(Stored event) {
            return requireNonNull(model.handlers().get(event.envelope().topic()));
        }
    }
}
