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
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Subscription;
import org.jspecify.annotations.Nullable;

/** The relay and the one worker of a {@link TestBus}. Calls from several threads take turns. */
final class MemoryBus {
    /** Handlers that fire each other's events for ever would otherwise hang the test. */
    private static final int MAX_CHAIN = 1000;

    private final Declarations declarations;
    private final MemoryOutbox outbox;
    private final MemoryRunner runner;
    private final Map<MemoryEvent, List<MemoryDelivery>> relayed = new LinkedHashMap<>();
    private final List<MemoryDelivery> unsettled = new ArrayList<>();
    private final List<MemoryDelivery> delivered = new ArrayList<>();
    private final Map<String, Integer> chains = new HashMap<>();
    private final Map<String, Temporary> temporaries = new LinkedHashMap<>();
    private Duration ahead = Duration.ZERO;
    private boolean draining;

    /** It is read anew for each event, since the catalog grows. */
    private record Temporary(Environment environment, Function<Rules, Rules.Receiver> reader) {}

    MemoryBus(Declarations declarations) {
        this.declarations = declarations;
        this.outbox = new MemoryOutbox(declarations);
        this.runner = new MemoryRunner(declarations, outbox);
    }

    synchronized void allow(int count) {
        runner.allow(count);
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
                || deliveries.stream().anyMatch(delivery -> delivery.state != MemoryDelivery.State.SETTLED);
    }

    synchronized boolean cancel(String id) {
        Environment environment = environment();
        boolean cancelled = outbox.events()
                .removeIf(event -> event.envelope().id().equals(id)
                        && event.envelope().environment() == environment
                        && event.stored().isJob()
                        && relayed.getOrDefault(event, List.of()).stream().noneMatch(delivery -> delivery.started));
        drain();
        return cancelled;
    }

    synchronized Subscription subscribe(Function<Rules, Rules.Receiver> reader) {
        String id = reader.apply(declarations.rules()).name();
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
        unsettled.removeIf(
                delivery -> delivery.subscriber.name().equals(id) && delivery.state != MemoryDelivery.State.DEAD);
    }

    /** It stops at each moment on the way at which a job is due, or a subscriber's rate or breaker lets a delivery begin. */
    synchronized void advance(Duration time) {
        Duration end = ahead.plus(time);
        do {
            Instant before = now();
            Stream<Duration> jobs = outbox.events().stream()
                    .filter(event -> event.dueAt().isAfter(before))
                    .map(event -> ahead.plus(Duration.between(before, event.dueAt())));
            ahead = Stream.concat(
                            jobs,
                            unsettled.stream()
                                    .map(delivery -> Duration.between(Instant.EPOCH, runner.earliestStart(delivery))))
                    .filter(start -> start.compareTo(ahead) > 0 && start.compareTo(end) < 0)
                    .min(Comparator.naturalOrder())
                    .orElse(end);
            transaction(() -> declarations.rules().recurring(before, now()).forEach(this::fire));
        } while (!ahead.equals(end));
    }

    synchronized boolean isBreakerOpen(String subscriber) {
        unsettled.stream()
                .filter(delivery ->
                        delivery.subscriber.name().equals(subscriber) && delivery.state != MemoryDelivery.State.DEAD)
                .forEach(delivery -> delivery.seen = true);
        return runner.limitsOf(environment(), receiver(subscriber).name()).isOpen();
    }

    synchronized void rebuild(String name) {
        Rules rules = declarations.rules();
        Rules.Receiver subscriber = receiver(name);
        Environment environment = environment();
        Predicate<MemoryEvent> isHistory = event -> event.envelope().environment() == environment
                && rules.isHistory(event.stored())
                && subscriber.hears(event.stored());
        transaction(() -> {
            rules.clear(name);
            unsettled.removeIf(delivery -> delivery.subscriber.name().equals(name) && isHistory.test(delivery.event));
            List<MemoryEvent> log = List.copyOf(relayed.keySet());
            IntStream.range(0, log.size())
                    .filter(i -> isHistory.test(log.get(i)))
                    .forEach(i -> unsettled.add(new MemoryDelivery(log.get(i), subscriber, i + 1L, true)));
            unsettled.sort(Comparator.comparingLong(delivery -> delivery.position));
        });
    }

    private Rules.Receiver receiver(String name) {
        List<Rules.Receiver> all = environment().call(declarations.rules()::subscribers);
        return all.stream()
                .filter(subscriber -> subscriber.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no subscriber '" + name + "' on this bus, only "
                                + all.stream().map(Rules.Receiver::name).toList()));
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
                    .run(() -> outbox.transaction(() -> dead.forEach(delivery -> {
                        // First, as in production, where an observer may thus enqueue the job's unique key again.
                        delivery.state = MemoryDelivery.State.SETTLED;
                        declarations.rules().discard(delivery.subscriber, delivery.event.stored(), reason, observers);
                    })));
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

    private DomainEvent read(MemoryEvent event) {
        return declarations.rules().read(event.stored());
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
        Set<MemoryEvent> stored = new HashSet<>(outbox.events());
        unsettled.removeIf(
                delivery -> delivery.state == MemoryDelivery.State.SETTLED || !stored.contains(delivery.event));
        Instant now = now();
        outbox.events().stream()
                .filter(event -> !relayed.containsKey(event) && !event.dueAt().isAfter(now))
                .sorted(Comparator.comparing(
                        event -> event.dueAt().isAfter(event.envelope().createdAt()) ? event.dueAt() : Instant.MAX))
                .forEach(this::relay);
        // Behind a breaker the keys take turns, as they do when retries have waits. Otherwise one would die before it
        // opened.
        return runnable()
                .findFirst()
                .map(first -> first.subscriber.model().limits().breaker() == 0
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

    private void relay(MemoryEvent event) {
        int chain = chains.getOrDefault(event.envelope().causationId(), 0) + 1;
        if (chain > MAX_CHAIN) {
            throw new IllegalStateException(
                    "A chain of causes is " + MAX_CHAIN + " events long. Does a subscriber that handles "
                            + event.envelope().topic() + " lead back to itself?");
        }
        chains.put(event.envelope().id(), chain);
        Environment environment = event.envelope().environment();
        Rules rules = declarations.rules();
        Stream<Rules.Receiver> temporary = temporaries.entrySet().stream()
                .filter(entry -> entry.getValue().environment() == environment)
                .map(entry -> entry.getValue().reader().apply(rules).named(entry.getKey()));
        List<MemoryDelivery> deliveries = Stream.concat(environment.call(rules::subscribers).stream(), temporary)
                .filter(subscriber -> subscriber.hears(event.stored()))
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
        return Rules.chosenEnvironment().orElse(Environment.LIVE);
    }
}
