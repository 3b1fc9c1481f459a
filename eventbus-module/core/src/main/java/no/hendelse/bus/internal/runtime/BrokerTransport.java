package no.hendelse.bus.internal.runtime;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Alarm;
import no.hendelse.bus.internal.delivery.Crew;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.relay.Transport;
import no.hendelse.bus.internal.threads.Outage;
import org.jspecify.annotations.Nullable;

/** Workers on a broker's subscriptions, and one on its DLQ. */
final class BrokerTransport implements Transport {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A broker that is full or frozen blocks a send and throws nothing. */
    private static final Duration LONGEST_SEND = Duration.ofSeconds(5);

    private static final String DLQ = "DLQ";

    private final String prefix;
    private final Broker broker;
    private final Dispatcher dispatcher;
    private final Crew.Site site;
    private final Map<String, Crew> crews = new ConcurrentHashMap<>();
    private volatile @Nullable Instant unsentSince;

    BrokerTransport(Environment environment, Broker broker, Dispatcher dispatcher, Alarm alarm, ThreadFactory threads) {
        this.prefix = "hendelse-" + environment.id() + "-";
        this.broker = broker;
        this.dispatcher = dispatcher;
        this.site = new Crew.Site(
                threads,
                new Outage("Receiving from the broker for " + environment.id()),
                new Outage("Delivering from the " + environment.id() + " database"));
        crews.put(
                DLQ,
                new Crew(prefix + DLQ, broker::deadLetters, (messages, shift) -> messages.forEach(alarm::raise), site)
                        .start(1));
    }

    @Override
    public boolean isInline() {
        return false;
    }

    @Override
    public boolean isUp() {
        Instant since = unsentSince;
        return !site.brokerOutage().isOngoing()
                && (since == null || since.plus(LONGEST_SEND).isAfter(Instant.now()));
    }

    @Override
    public void send(List<Message> messages) {
        unsentSince = requireNonNullElse(unsentSince, Instant.now());
        broker.send(messages);
        unsentSince = null;
    }

    @Override
    public void add(SubscriberModel subscriber) {
        boolean prefetch = subscriber.concurrency() == 1 || !subscriber.hasExternalHandler();
        Crew crew = new Crew(
                prefix + subscriber.name(),
                () -> broker.subscribe(subscriber.name(), prefetch, prefetch ? subscriber.batch() : 1),
                dispatcher.taskOf(subscriber),
                site);
        crews.put(subscriber.name(), crew.start(subscriber.concurrency()));
        if (SubscriberModel.isTemporary(subscriber.name())) {
            // Its queue exists only while it is connected, and an earlier message would have to wait for the sweep.
            crew.awaitFirstTry(PATIENCE);
        }
    }

    @Override
    public void addEndpoints(Consumer<List<Message>> lanes) {
        crews.put(
                SubscriberModel.ENDPOINTS,
                new Crew(
                                prefix + "webhooks",
                                () -> broker.subscribe(SubscriberModel.ENDPOINTS, true, 1),
                                (messages, shift) -> lanes.accept(messages),
                                site)
                        .start(1));
    }

    @Override
    public void remove(String subscriber) {
        Crew crew = crews.remove(subscriber);
        try {
            if (crew != null) {
                crew.stop();
                crew.join(Instant.now().plus(PATIENCE));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void forget(String subscriber) {
        broker.unsubscribe(subscriber);
    }

    @Override
    public void stop() {
        crews.values().forEach(Crew::stop);
    }

    @Override
    public void close(Instant deadline) throws InterruptedException {
        try (broker) {
            for (Crew crew : crews.values()) {
                crew.join(deadline);
            }
        }
    }
}
