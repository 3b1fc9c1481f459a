package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.enterprise.event.Event;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Job;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.internal.delivery.Retries;
import org.assertj.core.api.ListAssert;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A deterministic bus in memory. When a transaction has committed, its handlers have run, one after the other, with
 * the events that they fired in turn. Events go through JSON as in production, and a failing handler is tried four
 * times with no wait.
 *
 * <p>Keep it in a {@code @RegisterExtension} field. After each test it forgets its events and spies, and fails the test
 * if there is a dead letter that the test never looked at.
 */
public final class TestBus implements EventBus, AfterEachCallback {
    private final Declarations declarations = new Declarations();
    private final Injection injection = new Injection(this, event(DomainEvent.class));
    private volatile int attempts = Retries.IMMEDIATE_ATTEMPTS;
    private MemoryBus bus = new MemoryBus(declarations, () -> attempts);

    /** A bus with these {@code @Subscriber}, {@code @Channel} and {@code EventContext} objects. */
    public TestBus(Object... beans) {
        add(beans);
    }

    /** Adds such objects, and {@link #inject}s into them. */
    public void add(Object... beans) {
        Stream.of(beans).forEach(this::inject);
        declarations.add(List.of(beans));
    }

    /** Sets the object's {@code @Inject} fields that are an {@code Event} of domain events, an {@link EventBus}, or {@link #provide}d. */
    public <T> T inject(T bean) {
        injection.into(bean);
        return bean;
    }

    /**
     * Stands in for CDI. Each of these objects goes into the empty {@code @Inject} and {@code @EJB} fields that have its type, in all objects
     * that the bus is given, before or after this.
     */
    public TestBus provide(Object... collaborators) {
        injection.provide(List.of(collaborators));
        return this;
    }

    /** What to pass to a constructor that takes an {@code Event}. */
    public <T extends DomainEvent> Event<T> event(Class<T> type) {
        return Injection.event(event -> bus.fire(type.cast(event)), refusal -> bus.doom(refusal));
    }

    /** Sets how often a failing handler is tried before its delivery is dead. */
    public TestBus attempts(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("attempts is " + count + ", and must be at least 1");
        }
        attempts = count;
        return this;
    }

    /** Runs a use case as {@code @Transactional} would. If it throws, nothing that it fired is delivered. */
    public void transaction(Runnable useCase) {
        bus.transaction(useCase);
    }

    /** Fires events in one transaction. */
    public void fire(DomainEvent... events) {
        transaction(() -> Stream.of(events).forEach(bus::fire));
    }

    /** Moves the bus's clock on, and runs the jobs, recurring topics and paced deliveries that have become due. */
    public void advance(Duration time) {
        bus.advance(time);
    }

    /** The clock that {@link #advance} moves, for code that computes a job's time. An envelope's time is from it too. */
    public InstantSource clock() {
        return () -> bus.now();
    }

    /** Runs the dead letters again, and returns how many there were. */
    public int replay() {
        return bus.replay();
    }

    /**
     * Discards the dead letters in one transaction, and returns how many there were. Each {@code @Observes Discarded} method of the
     * objects that the bus has been given is called for each.
     */
    public int discard(String reason) {
        return bus.discard(reason, injection::observe);
    }

    /** Clears a {@code Rebuildable} subscriber's read model, and hands it all history in place of its unsettled deliveries. */
    public void rebuild(String subscriber) {
        bus.rebuild(subscriber);
    }

    /** Whether the subscriber's breaker has stopped it. {@link #advance} brings its probes. */
    public boolean isBreakerOpen(String subscriber) {
        return bus.isBreakerOpen(subscriber);
    }

    /** Records events until the test ends. */
    public <T extends DomainEvent> Spy<T> spy(Class<T> type) {
        return new Spy<>(this, type);
    }

    /** The committed events and jobs of a type, in order. */
    public <T extends DomainEvent> ListAssert<T> assertThatPublished(Class<T> type) {
        return assertThat(only(type, bus.published())).as("published %s", type.getSimpleName());
    }

    /** The events of a type that a subscriber has handled without failing, in order. */
    public <T extends DomainEvent> ListAssert<T> assertThatDelivered(String subscriber, Class<T> type) {
        return assertThat(only(type, bus.delivered(subscriber)))
                .as("%s delivered to %s", type.getSimpleName(), subscriber);
    }

    /** The dead letters, oldest first. */
    public ListAssert<DeadLetter> assertThatDead() {
        return assertThat(deadLetters()).as("dead letters");
    }

    /** The dead letters, oldest first. */
    public List<DeadLetter> deadLetters() {
        bus.dead().forEach(delivery -> delivery.seen = true);
        return bus.dead().stream()
                .map(delivery -> delivery.deadLetter(declarations.catalog()))
                .toList();
    }

    private static <T> List<T> only(Class<T> type, List<DomainEvent> events) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public String enqueue(Job job) {
        return bus.enqueue(job, null);
    }

    @Override
    public String enqueue(Job job, Instant dueAt) {
        return bus.enqueue(job, requireNonNull(dueAt));
    }

    @Override
    public boolean cancel(String jobId) {
        return bus.cancel(jobId);
    }

    @Override
    public <T extends DomainEvent> Subscription subscribe(Class<T> type, BiConsumer<T, Envelope> handler) {
        return bus.subscribe(catalog -> catalog.temporary(type, List.of(), handler));
    }

    @Override
    public Subscription subscribe(String topic, BiConsumer<DomainEvent, Envelope> handler) {
        return bus.subscribe(catalog -> catalog.temporary(DomainEvent.class, List.of(topic), handler));
    }

    /** Returns at once, since the handlers have run when their transaction returns. */
    @Override
    public void awaitIdle(Duration patience) {}

    /** A handler's exception never reaches the test, so a failure there would otherwise pass unnoticed. */
    @Override
    public void afterEach(ExtensionContext context) {
        List<MemoryDelivery> unseen = bus.unseenFailures();
        bus = new MemoryBus(declarations, () -> attempts);

        if (!unseen.isEmpty()) {
            DeadLetter first = unseen.get(0).deadLetter(declarations.catalog());
            throw new AssertionError(
                    first.topic() + (unseen.get(0).state == MemoryDelivery.State.DEAD ? " died in " : " has failed in ")
                            + first.subscriber() + ": " + first.error()
                            + "\nIf that is meant, check it with assertThatDead(), or isBreakerOpen()",
                    unseen.get(0).failure());
        }
    }
}
