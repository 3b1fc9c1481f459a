package no.hendelse.bus.internal.runtime;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Alarm;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.Worker;
import no.hendelse.bus.internal.relay.Transport;
import no.hendelse.bus.internal.threads.Outage;

/** Workers on a broker's subscriptions, and one on its DLQ. */
final class BrokerTransport implements Transport {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final String DLQ = "DLQ";

    private final String environment;
    private final Broker broker;
    private final Dispatcher dispatcher;
    private final ThreadFactory threads;
    private final Outage brokerOutage;
    private final Outage databaseOutage;
    private final Map<String, List<Worker>> workers = new ConcurrentHashMap<>();

    BrokerTransport(Environment environment, Broker broker, Dispatcher dispatcher, Alarm alarm, ThreadFactory threads) {
        this.environment = environment.id();
        this.broker = broker;
        this.dispatcher = dispatcher;
        this.threads = threads;
        this.brokerOutage = new Outage("Receiving from the broker for " + environment.id());
        this.databaseOutage = new Outage("Delivering from the " + environment.id() + " database");
        start(DLQ, 1, broker::deadLetters, (message, running) -> alarm.raise(message));
    }

    @Override
    public boolean isInline() {
        return false;
    }

    @Override
    public boolean isUp() {
        return !brokerOutage.isOngoing();
    }

    @Override
    public void send(List<Message> messages) {
        broker.send(messages);
    }

    @Override
    public void add(SubscriberModel subscriber) {
        boolean prefetch = subscriber.concurrency() == 1 || !subscriber.hasExternalHandler();
        List<Worker> started = start(
                subscriber.name(),
                subscriber.concurrency(),
                () -> broker.subscribe(subscriber.name(), prefetch),
                (message, running) -> dispatcher.dispatch(subscriber, message, running));
        if (SubscriberModel.isTemporary(subscriber.name())) {
            // Its queue exists only while it is connected, and an earlier message would have to wait for the sweep.
            started.forEach(worker -> worker.awaitFirstTry(PATIENCE));
        }
    }

    private List<Worker> start(
            String name, int count, Supplier<Broker.Inbox> inbox, BiConsumer<Message, BooleanSupplier> task) {
        List<Worker> started = new ArrayList<>();
        for (int i = 1; i <= count; i++) {
            Worker worker = new Worker(inbox, task, brokerOutage, databaseOutage);
            worker.start(threads, "hendelse-" + environment + "-" + name + "-" + i);
            started.add(worker);
        }
        workers.put(name, started);
        return started;
    }

    @Override
    public void remove(String subscriber) {
        try {
            for (Worker worker : requireNonNullElse(workers.remove(subscriber), List.<Worker>of())) {
                worker.stop();
                worker.join(Instant.now().plus(PATIENCE));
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
        all().forEach(Worker::stop);
    }

    @Override
    public void close(Instant deadline) throws InterruptedException {
        try (broker) {
            for (Worker worker : all()) {
                worker.join(deadline);
            }
        }
    }

    private List<Worker> all() {
        return workers.values().stream().flatMap(List::stream).toList();
    }
}
