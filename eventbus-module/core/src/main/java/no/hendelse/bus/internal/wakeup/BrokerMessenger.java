package no.hendelse.bus.internal.wakeup;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.store.Contact;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;
import org.jspecify.annotations.Nullable;

/** Talks to the broker on a thread of its own, so that a broker which is away or full delays nobody. */
public final class BrokerMessenger implements Messenger {
    /** Wake-ups on one topic that come within this time go as one message. */
    private static final Duration BETWEEN_SENDS = Duration.ofMillis(50);

    /** Replaces {@link #BETWEEN_SENDS} on a node that runs alone, where a wake-up for due work only comes back to its sender. */
    private static final Duration BETWEEN_SENDS_ALONE = Duration.ofSeconds(1);

    /** A broker that is full or frozen blocks a send and throws nothing. */
    private static final Duration LONGEST_SEND = Duration.ofSeconds(5);

    /** Beyond this many waiting wake-ups, retries and dead letters are left for the five-second tick to find. */
    private static final int MOST_WAITING = 100_000;

    private final Listener listener;
    private final Contact contact;
    private final Loop loop;
    private final Broker broker;
    private final String namespace;
    private final FailureLog failures;

    private final Map<String, Wakeup> atOnceByTopic = new ConcurrentHashMap<>();
    private final BlockingQueue<Wakeup> others = new LinkedBlockingQueue<>(MOST_WAITING);

    /** By subscriber, whether its subscription is shared. */
    private final Map<String, Boolean> wanted = new ConcurrentHashMap<>();

    private final Queue<String> retired = new ConcurrentLinkedQueue<>();
    private final Map<String, Runnable> listening = new HashMap<>();
    private final AtomicReference<@Nullable Exception> broken = new AtomicReference<>();
    private Instant lastSentAtOnce = Instant.EPOCH;
    private volatile Broker.@Nullable Link link;
    private volatile @Nullable Instant busySince;

    public BrokerMessenger(Database database, Broker broker, String namespace, Listener listener) {
        Environment environment = database.environment();
        this.contact = database.contact();
        this.listener = listener;
        this.loop = new Loop(environment, "broker", running -> talk());
        this.broker = broker;
        this.namespace = namespace;
        this.failures = new FailureLog("The connection to the broker for " + environment.id());
    }

    @Override
    public Loop loop() {
        return loop;
    }

    @Override
    public void send(Wakeup wakeup) {
        if (!wakeup.isNow()) {
            others.offer(wakeup);
        } else if (!wakeup.subscribers().isEmpty()) {
            atOnceByTopic.merge(wakeup.topic(), wakeup, BrokerMessenger::both);
        }
        loop.wake();
    }

    private static Wakeup both(Wakeup one, Wakeup other) {
        Set<String> subscribers = new TreeSet<>(one.subscribers());
        subscribers.addAll(other.subscribers());
        return Wakeup.now(one.topic(), Math.min(one.position(), other.position()), List.copyOf(subscribers));
    }

    @Override
    public void listen(String subscriber, boolean shared) {
        wanted.put(subscriber, shared);
        loop.wake();
    }

    @Override
    public void stopListening(String subscriber) {
        wanted.remove(subscriber);
        loop.wake();
    }

    @Override
    public void forget(String subscriber) {
        retired.add(subscriber);
        loop.wake();
    }

    @Override
    public Optional<Boolean> isBrokerUp() {
        Instant since = busySince;
        return Optional.of(!failures.isOngoing()
                && (since == null || since.plus(LONGEST_SEND).isAfter(Instant.now())));
    }

    private void talk() {
        try {
            busySince = Instant.now();
            Exception cause = broken.getAndSet(null);
            if (cause != null) {
                throw new IllegalStateException(cause);
            }
            Broker.Link open = link == null ? connect() : link;
            if (listenAsWanted(open)) {
                listener.lookForWork();
            }
            Stream.generate(retired::poll).takeWhile(Objects::nonNull).forEach(open::forget);
            List<Wakeup> wakeups = new ArrayList<>();
            if (!atOnceByTopic.isEmpty()
                    && (contact.hasCompany()
                            || lastSentAtOnce.plus(BETWEEN_SENDS_ALONE).isBefore(Instant.now()))) {
                atOnceByTopic.keySet().forEach(topic -> wakeups.add(atOnceByTopic.remove(topic)));
                lastSentAtOnce = Instant.now();
            }
            others.drainTo(wakeups);
            if (!wakeups.isEmpty()) {
                open.send(wakeups);
            }
            busySince = null;
            failures.over();
            loop.pause(BETWEEN_SENDS);
            if (!atOnceByTopic.isEmpty()) {
                loop.wake();
            }
        } catch (RuntimeException e) {
            if (loop.isRunning()) {
                failures.outage(e);
            }
            close();
            loop.pause(Loop.AFTER_OUTAGE);
            loop.wake();
        }
    }

    private Broker.Link connect() {
        listening.clear();
        Broker.Link open = broker.connect(namespace, listener::woken, cause -> {
            broken.set(cause);
            loop.wake();
        });
        link = open;
        return open;
    }

    /** Returns whether anything changed. */
    private boolean listenAsWanted(Broker.Link open) {
        if (listening.keySet().equals(wanted.keySet())) {
            return false;
        }
        wanted.forEach(
                (subscriber, shared) -> listening.computeIfAbsent(subscriber, name -> open.listen(name, shared)));
        List<String> ended = listening.keySet().stream()
                .filter(name -> !wanted.containsKey(name))
                .toList();
        ended.forEach(name -> requireNonNull(listening.remove(name)).run());
        return true;
    }

    @Override
    public void close() {
        Optional<Broker.Link> open = Optional.ofNullable(link);
        link = null;
        open.ifPresent(Broker.Link::close);
        broken.set(null);
    }
}
