package no.hendelse.bus.testkit;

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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.internal.CurrentEnvironment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.outbox.FiredEvent;
import org.jspecify.annotations.Nullable;

/** The relay and the one worker of a {@link TestBus}. Calls from several threads take turns. */
final class MemoryBus {
    /** Handlers that fire each other's events for ever would otherwise hang the test. */
    private static final int MAX_CHAIN = 1000;

    private final Declarations declarations;
    private final MemoryOutbox outbox;
    private final MemoryRunner runner;
    private final Map<FiredEvent, List<MemoryDelivery>> relayed = new LinkedHashMap<>();
    private final List<MemoryDelivery> unsettled = new ArrayList<>();
    private final List<MemoryDelivery> delivered = new ArrayList<>();
    private final Map<String, Integer> chains = new HashMap<>();
    private final Map<String, Temporary> temporaries = new LinkedHashMap<>();
    private Duration ahead = Duration.ZERO;
    private boolean draining;

    /** The subscriber's handlers are read anew for each event, since the catalog grows. */
    private record Temporary(Environment environment, Supplier<SubscriberModel> subscriber) {}

    MemoryBus(Declarations declarations, IntSupplier attempts) {
        this.declarations = declarations;
        this.outbox = new MemoryOutbox(declarations);
        this.runner = new MemoryRunner(declarations, outbox, attempts);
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
        return outbox.add(event, now(), dueAt, this::isUnsettled);
    }

    private boolean isUnsettled(FiredEvent event) {
        List<MemoryDelivery> deliveries = relayed.get(event);
        return deliveries == null
                || deliveries.stream().anyMatch(delivery -> delivery.state != MemoryDelivery.State.SETTLED);
    }

    synchronized boolean cancel(String id) {
        Environment environment = environment();
        boolean cancelled = outbox.events()
                .removeIf(event -> event.envelope().id().equals(id)
                        && event.envelope().environment() == environment
                        && event.isJob()
                        && relayed.getOrDefault(event, List.of()).stream().noneMatch(delivery -> delivery.started));
        drain();
        return cancelled;
    }

    synchronized Subscription subscribe(Function<Catalog, SubscriberModel> reader) {
        SubscriberModel first = reader.apply(declarations.catalog());
        String id = first.name();
        Supplier<SubscriberModel> current =
                () -> first.withHandlers(reader.apply(declarations.catalog()).handlers());
        temporaries.put(id, new Temporary(environment(), current));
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
        unsettled.removeIf(
                delivery -> delivery.subscriber.name().equals(id) && delivery.state != MemoryDelivery.State.DEAD);
    }

    /** It stops at each moment on the way at which a job is due, or a subscriber's rate or breaker lets a delivery begin. */
    synchronized void advance(Duration time) {
        Duration end = ahead.plus(time);
        do {
            Instant before = now();
            Stream<Duration> jobs = outbox.events().stream()
                    .filter(event -> dueAt(event).isAfter(before))
                    .map(event -> ahead.plus(Duration.between(before, dueAt(event))));
            ahead = Stream.concat(
                            jobs,
                            unsettled.stream()
                                    .map(delivery -> Duration.between(Instant.EPOCH, runner.earliestStart(delivery))))
                    .filter(start -> start.compareTo(ahead) > 0 && start.compareTo(end) < 0)
                    .min(Comparator.naturalOrder())
                    .orElse(end);
            transaction(() -> recurring(before, now()).forEach(this::fire));
        } while (!ahead.equals(end));
    }

    /** The last event of each recurring topic that has a moment after one time and up to another. */
    private List<DomainEvent> recurring(Instant after, Instant until) {
        return declarations.catalog().topics().stream()
                .flatMap(topic -> topic.recurrence().stream())
                .filter(recurrence -> !recurrence.nextAfter(after).isAfter(until))
                .map(recurrence -> recurrence.latest(until))
                .toList();
    }

    synchronized boolean isBreakerOpen(String subscriber) {
        unsettled.stream()
                .filter(delivery ->
                        delivery.subscriber.name().equals(subscriber) && delivery.state != MemoryDelivery.State.DEAD)
                .forEach(delivery -> delivery.seen = true);
        return runner.limitsOf(environment(), receiver(subscriber).name()).isOpen();
    }

    synchronized void rebuild(String name) {
        SubscriberModel subscriber = receiver(name);
        Environment environment = environment();
        Predicate<FiredEvent> isHistory = event -> event.envelope().environment() == environment
                && topicOf(event).isHistory()
                && subscriber.handlers().containsKey(event.envelope().topic());
        transaction(() -> {
            declarations
                    .catalog()
                    .rebuildable(name)
                    .orElseThrow(() -> new IllegalArgumentException(
                            "There is no Rebuildable subscriber '" + name + "' on this bus"))
                    .clear();
            unsettled.removeIf(delivery -> delivery.subscriber.name().equals(name) && isHistory.test(delivery.event));
            List<FiredEvent> log = List.copyOf(relayed.keySet());
            IntStream.range(0, log.size())
                    .filter(i -> isHistory.test(log.get(i)))
                    .forEach(i -> unsettled.add(new MemoryDelivery(log.get(i), subscriber, i + 1L, true)));
            unsettled.sort(Comparator.comparingLong(delivery -> delivery.position));
        });
    }

    private SubscriberModel receiver(String name) {
        List<SubscriberModel> all = environment().call(declarations.catalog()::subscribers);
        return all.stream()
                .filter(subscriber -> subscriber.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no subscriber '" + name + "' on this bus, only "
                                + all.stream().map(SubscriberModel::name).toList()));
    }

    synchronized int replay() {
        List<MemoryDelivery> dead = dead();
        dead.forEach(MemoryDelivery::replay);
        drain();
        return dead.size();
    }

    synchronized int discard(String reason, Consumer<Discarded> observers) {
        List<MemoryDelivery> dead = dead();
        try {
            environment()
                    .run(() -> outbox.transaction(() ->
                            dead.forEach(delivery -> delivery.discard(declarations.catalog(), reason, observers))));
        } catch (RuntimeException | Error e) {
            dead.forEach(delivery -> delivery.state = MemoryDelivery.State.DEAD);
            throw e;
        }
        drain();
        return dead.size();
    }

    synchronized List<DomainEvent> published() {
        return outbox.events().stream().map(this::read).toList();
    }

    synchronized List<DomainEvent> delivered(String subscriber) {
        String name = receiver(subscriber).name();
        return delivered.stream()
                .filter(delivery -> delivery.subscriber.name().equals(name))
                .map(delivery -> read(delivery.event))
                .toList();
    }

    private DomainEvent read(FiredEvent event) {
        return topicOf(event).read(event.contents().payload(), event.envelope().version());
    }

    private Topic topicOf(FiredEvent event) {
        return declarations.catalog().topic(event.envelope().topic()).orElseThrow();
    }

    private static Instant dueAt(FiredEvent event) {
        return requireNonNullElse(event.dueAt(), Instant.EPOCH);
    }

    /** The dead ones that the test has not looked at, and those that have failed and wait for their subscriber's rate or breaker. */
    synchronized List<MemoryDelivery> unseenFailures() {
        return unsettled.stream()
                .filter(delivery ->
                        delivery.state != MemoryDelivery.State.SETTLED && delivery.attempts > 0 && !delivery.seen)
                .toList();
    }

    synchronized List<MemoryDelivery> dead() {
        return unsettled.stream()
                .filter(delivery -> delivery.state == MemoryDelivery.State.DEAD)
                .toList();
    }

    private void drain() {
        if (draining || outbox.inTransaction()) {
            return;
        }
        draining = true;
        try {

            for (Optional<MemoryDelivery> next = next(); next.isPresent(); next = next()) {

                delivered.addAll(runner.attempt(MemoryRunner.groupOf(next.get(), unsettled), ownTime()));
            }
        } finally {
            draining = false;
        }
    }

    private Optional<MemoryDelivery> next() {
        Set<FiredEvent> stored = new HashSet<>(outbox.events());
        unsettled.removeIf(
                delivery -> delivery.state == MemoryDelivery.State.SETTLED || !stored.contains(delivery.event));
        Instant now = now();
        outbox.events().stream()
                .filter(event -> !relayed.containsKey(event) && !dueAt(event).isAfter(now))
                .sorted(Comparator.comparing(
                        event -> dueAt(event).isAfter(event.envelope().createdAt()) ? dueAt(event) : Instant.MAX))
                .forEach(this::relay);
        // Behind a breaker the keys take turns, as when retries have waits. Or a delivery would die before it opened.
        return runnable()
                .findFirst()
                .map(first -> first.subscriber.limits().breaker() == 0
                        ? first
                        : runnable()
                                .filter(other -> other.subscriber.name().equals(first.subscriber.name()))
                                .min(Comparator.comparingInt(other -> other.failures))
                                .orElseThrow());
    }

    private Stream<MemoryDelivery> runnable() {
        return IntStream.range(0, unsettled.size())
                .filter(i -> unsettled.get(i).state != MemoryDelivery.State.DEAD)
                .filter(i -> !runner.earliestStart(unsettled.get(i)).isAfter(ownTime()))
                .filter(i -> unsettled.subList(0, i).stream().noneMatch(earlier -> earlier.blocks(unsettled.get(i))))
                .mapToObj(unsettled::get);
    }

    private void relay(FiredEvent event) {
        int chain = chains.getOrDefault(event.envelope().causationId(), 0) + 1;
        if (chain > MAX_CHAIN) {
            throw new IllegalStateException(
                    "A chain of causes is " + MAX_CHAIN + " events long. Does a subscriber that handles "
                            + event.envelope().topic() + " lead back to itself?");
        }
        chains.put(event.envelope().id(), chain);
        Environment environment = event.envelope().environment();
        List<SubscriberModel> declared = environment.call(declarations.catalog()::subscribers);
        Stream<SubscriberModel> temporary = temporaries.values().stream()
                .filter(one -> one.environment() == environment)
                .map(one -> one.subscriber().get());
        List<MemoryDelivery> deliveries = Stream.concat(declared.stream(), temporary)
                .filter(subscriber ->
                        subscriber.handlers().containsKey(event.envelope().topic()))
                .map(subscriber -> new MemoryDelivery(event, subscriber, relayed.size() + 1L, false))
                .toList();
        relayed.put(event, deliveries);
        unsettled.addAll(deliveries);
    }

    /** The time that rates and breakers go by. Only {@link #advance} moves it, so real time plays no part. */
    private Instant ownTime() {
        return Instant.EPOCH.plus(ahead);
    }

    synchronized Instant now() {
        return Instant.now().plus(ahead);
    }

    private static Environment environment() {
        return CurrentEnvironment.chosen().map(Environment::valueOf).orElse(Environment.LIVE);
    }
}
