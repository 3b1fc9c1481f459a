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
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;
import org.jspecify.annotations.Nullable;

/** Talks to the broker on a thread of its own, so that a broker which is away or full delays nobody. */
public final class BrokerMessenger implements Messenger {
    /** Wake-ups on one topic that come within this time go as one message. */
    private static final Duration BETWEEN_SENDS = Duration.ofMillis(50);

    /** A broker that is full or frozen blocks a send and throws nothing. */
    private static final Duration LONGEST_SEND = Duration.ofSeconds(5);

    /** More retries and dead letters than this are left to the tick. */
    private static final int MOST_WAITING = 100_000;

    private final Environment environment;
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
    private volatile Broker.@Nullable Link link;
    private volatile @Nullable Instant busySince;
    private volatile @Nullable Loop loop;

    public BrokerMessenger(Environment environment, Broker broker, String installationId) {
        this.environment = environment;
        this.broker = broker;
        this.namespace = "hendelse." + environment.id() + "." + installationId;
        this.failures = new FailureLog("The connection to the broker for " + environment.id());
    }

    @Override
    public Loop open(Listener listener) {
        Loop opened = new Loop(environment, "broker", running -> talk(running, listener));
        loop = opened;
        return opened;
    }

    @Override
    public void send(Wakeup wakeup) {
        if (wakeup.kind() == Wakeup.Kind.DEAD || !wakeup.notBefore().equals(Instant.EPOCH)) {
            others.offer(wakeup);
        } else if (!wakeup.subscribers().isEmpty()) {
            atOnceByTopic.merge(wakeup.topic(), wakeup, BrokerMessenger::both);
        }
        wake();
    }

    private static Wakeup both(Wakeup one, Wakeup other) {
        return new Wakeup(
                one.kind(),
                one.topic(),
                Math.min(one.position(), other.position()),
                Stream.concat(one.subscribers().stream(), other.subscribers().stream())
                        .distinct()
                        .toList(),
                one.notBefore());
    }

    @Override
    public void listen(String subscriber, boolean shared) {
        wanted.put(subscriber, shared);
        wake();
    }

    @Override
    public void stopListening(String subscriber) {
        wanted.remove(subscriber);
        wake();
    }

    @Override
    public void forget(String subscriber) {
        retired.add(subscriber);
        wake();
    }

    private void wake() {
        Optional.ofNullable(loop).ifPresent(Loop::wake);
    }

    @Override
    public Optional<Boolean> isBrokerUp() {
        Instant since = busySince;
        return Optional.of(!failures.isOngoing()
                && (since == null || since.plus(LONGEST_SEND).isAfter(Instant.now())));
    }

    private void talk(Loop running, Listener listener) {
        try {
            busySince = Instant.now();
            Exception cause = broken.getAndSet(null);
            if (cause != null) {
                throw new IllegalStateException(cause);
            }
            Broker.Link open = link == null ? connect(listener) : link;
            if (listenAsWanted(open)) {
                listener.lookForWork();
            }
            Stream.generate(retired::poll).takeWhile(Objects::nonNull).forEach(open::forget);
            List<Wakeup> wakeups = takeWaiting();
            if (!wakeups.isEmpty()) {
                open.send(wakeups);
            }
            busySince = null;
            failures.over();
            running.pause(BETWEEN_SENDS);
        } catch (RuntimeException e) {
            if (running.isRunning()) {
                failures.outage(e);
            }
            close();
            running.pause(Loop.AFTER_OUTAGE);
            running.wake();
        }
    }

    private Broker.Link connect(Listener listener) {
        listening.clear();
        Broker.Link open = broker.connect(namespace, listener::woken, cause -> {
            broken.set(cause);
            wake();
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
        for (String subscriber : List.copyOf(listening.keySet())) {
            if (!wanted.containsKey(subscriber)) {
                requireNonNull(listening.remove(subscriber)).run();
            }
        }
        return true;
    }

    private List<Wakeup> takeWaiting() {
        List<Wakeup> wakeups = new ArrayList<>();
        atOnceByTopic.keySet().forEach(topic -> wakeups.add(atOnceByTopic.remove(topic)));
        others.drainTo(wakeups);
        return wakeups;
    }

    @Override
    public void close() {
        Broker.Link open = link;
        link = null;
        if (open != null) {
            open.close();
        }
        broken.set(null);
    }
}
