package no.hendelse.bus.internal.runtime;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Alarm;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.Worker;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.relay.Sweep;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;

/** One environment's relay and workers. It shares no thread, connection or address with the other environment. */
final class EnvironmentBus {
    private final String name;
    private final ThreadFactory threads;
    private final Collection<SubscriberModel> subscribers;
    private final Broker broker;
    private final Relay relay;
    private final Dispatcher dispatcher;
    private final Outage brokerOutage;
    private final Outage databaseOutage;
    private final List<Loop> loops = new ArrayList<>();

    EnvironmentBus(
            Database database,
            Broker broker,
            Dispatcher dispatcher,
            Wakeups wakeups,
            Collection<SubscriberModel> subscribers,
            ThreadFactory threads) {
        this.name = database.environment().id();
        this.threads = threads;
        this.subscribers = subscribers;
        this.broker = broker;
        this.dispatcher = dispatcher;
        this.brokerOutage = new Outage("Receiving from the broker for " + name);
        this.databaseOutage = new Outage("Delivering from the " + name + " database");
        this.relay = new Relay(database, broker, wakeups, new Sweep(database, () -> subscribers));
    }

    void start(Alarm alarm) {
        start(relay, "relay");
        start(
                new Worker(
                        broker::deadLetters, (message, running) -> alarm.raise(message), brokerOutage, databaseOutage),
                "dlq");
        for (SubscriberModel subscriber : subscribers) {
            boolean prefetch = subscriber.concurrency() == 1 || !subscriber.hasExternalHandler();
            for (int i = 1; i <= subscriber.concurrency(); i++) {
                start(
                        new Worker(
                                () -> broker.subscribe(subscriber.name(), prefetch),
                                (message, running) -> dispatcher.dispatch(subscriber, message, running),
                                brokerOutage,
                                databaseOutage),
                        subscriber.name() + "-" + i);
            }
        }
        tick();
    }

    private void start(Loop loop, String job) {
        loops.add(loop);
        loop.start(threads, "hendelse-" + name + "-" + job);
    }

    void tick() {
        relay.tick();
    }

    void stop() {
        loops.forEach(Loop::stop);
    }

    void close(Instant deadline) throws InterruptedException {
        try (broker) {
            for (Loop loop : loops) {
                loop.join(deadline);
            }
        }
    }
}
