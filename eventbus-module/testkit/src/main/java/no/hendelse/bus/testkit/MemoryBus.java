package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Completion;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.internal.CurrentEnvironment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.AttemptFailed;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.operations.DeliveryState;
import org.jspecify.annotations.Nullable;

/** The relay and the one worker of a {@link TestBus}. Calls from several threads take turns. */
final class MemoryBus {
    /** Handlers that fire each other's events for ever would otherwise hang the test. */
    private static final int MAX_CHAIN = 1000;

    private final Declarations declarations;
    private final MemoryOutbox outbox;
    private final Map<MemoryEvent, List<MemoryDelivery>> relayed = new LinkedHashMap<>();
    private final List<MemoryDelivery> unsettled = new ArrayList<>();
    private final List<MemoryDelivery> delivered = new ArrayList<>();
    private final Map<String, Integer> chains = new HashMap<>();
    private final Map<String, Temporary> temporaries = new LinkedHashMap<>();
    private Retries retries = Retries.immediate(Retries.IMMEDIATE_ATTEMPTS);
    private Duration ahead = Duration.ZERO;
    private boolean draining;

    /** It is read anew for each event, since the catalog grows. */
    private record Temporary(Environment environment, Function<Catalog, SubscriberModel> reader) {}

    MemoryBus(Declarations declarations) {
        this.declarations = declarations;
        this.outbox = new MemoryOutbox(declarations);
    }

    synchronized void retryBy(Retries policy) {
        retries = policy;
    }

    synchronized void transaction(Runnable work) {
        environment().run(() -> outbox.transaction(work));
        drain();
    }

    synchronized void doom(RuntimeException reason) {
        outbox.doom(reason);
    }

    void fire(DomainEvent event) {
        enqueue(event, null);
    }

    synchronized String enqueue(DomainEvent event, @Nullable Instant dueAt) {
        return outbox.add(event, now(), requireNonNullElse(dueAt, Instant.EPOCH), this::isUnsettled);
    }

    private boolean isUnsettled(MemoryEvent event) {
        List<MemoryDelivery> deliveries = relayed.get(event);
        return deliveries == null
                || deliveries.stream().anyMatch(delivery -> delivery.state != DeliveryState.DELIVERED);
    }

    synchronized boolean cancel(String id) {
        Environment environment = environment();
        boolean cancelled = outbox.events()
                .removeIf(event -> event.envelope().id().equals(id)
                        && event.envelope().environment() == environment
                        && event.topic().isJob()
                        && relayed.getOrDefault(event, List.of()).stream()
                                .allMatch(delivery -> delivery.attempts == 0));
        drain();
        return cancelled;
    }

    synchronized Subscription subscribe(Function<Catalog, SubscriberModel> reader) {
        String id = reader.apply(declarations.catalog()).name();
        temporaries.put(id, new Temporary(environment(), reader));
        return new Subscription() {
            @Override
            public String id() {
                return id;
            }

            @Override
            public void close() {
                unsubscribe(id);
            }
        };
    }

    private synchronized void unsubscribe(String id) {
        temporaries.remove(id);
        // Its dead letters stay, so that an assertion that failed inside it still fails the test.
        unsettled.removeIf(delivery -> delivery.subscriber.name().equals(id) && delivery.state != DeliveryState.DEAD);
    }

    synchronized void advance(Duration time) {
        Instant before = now();
        ahead = ahead.plus(time);
        transaction(() -> List.copyOf(declarations.catalog().topics()).stream()
                .flatMap(topic -> topic.recurrence().stream())
                .filter(recurrence -> !recurrence.nextAfter(before).isAfter(now()))
                .forEach(recurrence -> fire(recurrence.latest(now()))));
    }

    synchronized int replay() {
        List<MemoryDelivery> dead = dead();
        for (MemoryDelivery delivery : dead) {
            delivery.state = DeliveryState.PENDING;
            delivery.replayedAfter = delivery.attempts;
        }
        drain();
        return dead.size();
    }

    synchronized List<DomainEvent> published() {
        return outbox.events().stream().map(MemoryEvent::read).toList();
    }

    synchronized List<DomainEvent> delivered(String subscriber) {
        List<String> names = declarations.catalog().subscribers().stream()
                .map(SubscriberModel::name)
                .toList();
        if (!names.contains(subscriber)) {
            throw new IllegalArgumentException(
                    "There is no subscriber '" + subscriber + "' on this bus, only " + names);
        }
        return delivered.stream()
                .filter(delivery -> delivery.subscriber.name().equals(subscriber))
                .map(delivery -> delivery.event.read())
                .toList();
    }

    synchronized List<MemoryDelivery> dead() {
        return unsettled.stream()
                .filter(delivery -> delivery.state == DeliveryState.DEAD)
                .toList();
    }

    private void drain() {
        if (draining || outbox.inTransaction()) {
            return;
        }
        draining = true;
        try {

            for (Optional<MemoryDelivery> next = next(); next.isPresent(); next = next()) {

                attempt(next.get());
            }
        } finally {
            draining = false;
        }
    }

    private Optional<MemoryDelivery> next() {
        Set<MemoryEvent> stored = new HashSet<>(outbox.events());
        unsettled.removeIf(delivery -> delivery.state == DeliveryState.DELIVERED || !stored.contains(delivery.event));
        Instant now = now();
        outbox.events().stream()
                .filter(event -> !relayed.containsKey(event) && !event.dueAt().isAfter(now))
                .sorted(Comparator.comparing(
                        event -> event.dueAt().isAfter(event.envelope().createdAt()) ? event.dueAt() : Instant.MAX))
                .forEach(this::relay);
        return IntStream.range(0, unsettled.size())
                .filter(i -> unsettled.get(i).state != DeliveryState.DEAD)
                .filter(i -> unsettled.subList(0, i).stream().noneMatch(earlier -> earlier.blocks(unsettled.get(i))))
                .mapToObj(unsettled::get)
                .findFirst();
    }

    private void relay(MemoryEvent event) {
        int chain = chains.getOrDefault(event.envelope().causationId(), 0) + 1;
        if (chain > MAX_CHAIN) {
            throw new IllegalStateException(
                    "A chain of causes is " + MAX_CHAIN + " events long. Does a subscriber that handles "
                            + event.topic().name() + " lead back to itself?");
        }
        chains.put(event.envelope().id(), chain);
        Environment environment = event.envelope().environment();
        Catalog catalog = declarations.catalog();
        Stream<SubscriberModel> temporary = temporaries.entrySet().stream()
                .filter(entry -> entry.getValue().environment() == environment)
                .map(entry -> entry.getValue().reader().apply(catalog).named(entry.getKey()));
        List<MemoryDelivery> deliveries = Stream.concat(environment.call(catalog::subscribers).stream(), temporary)
                .filter(subscriber ->
                        subscriber.handlers().containsKey(event.topic().name()))
                .map(subscriber -> new MemoryDelivery(event, subscriber))
                .toList();
        relayed.put(event, deliveries);
        unsettled.addAll(deliveries);
    }

    private void attempt(MemoryDelivery delivery) {
        Envelope envelope = delivery.event.envelope();
        Handler handler = requireNonNull(delivery.subscriber.handlers().get(envelope.topic()));
        Callable<Optional<Completion>> call =
                () -> handler.call(delivery.subscriber.name(), envelope, delivery.event.payload(), delivery.attempts);
        delivery.attempts++;
        Cause.set(envelope);
        try (Environment.Scope ignored = envelope.environment().enter()) {
            Optional<Completion> rest = handler.external() ? AttemptFailed.unchecked(call) : Optional.of(call::call);
            outbox.transaction(() -> {
                // Before the handler's part, as in production, where a job may thus enqueue its own unique key again.
                delivery.state = DeliveryState.DELIVERED;
                rest.ifPresent(completion -> AttemptFailed.unchecked(() -> {
                    completion.run();
                    return true;
                }));
            });
            delivered.add(delivery);
        } catch (RuntimeException | Error e) {
            delivery.failed(e, retries);
        } finally {
            Cause.clear();
        }
    }

    synchronized Instant now() {
        return Instant.now().plus(ahead);
    }

    private static Environment environment() {
        return CurrentEnvironment.chosen().orElse(Environment.LIVE);
    }
}
