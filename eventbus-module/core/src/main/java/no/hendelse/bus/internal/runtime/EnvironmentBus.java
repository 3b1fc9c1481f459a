package no.hendelse.bus.internal.runtime;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.relay.Heartbeat;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.relay.Schedules;
import no.hendelse.bus.internal.relay.Subscriptions;
import no.hendelse.bus.internal.relay.Sweep;
import no.hendelse.bus.internal.relay.Transport;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;

/** One environment's relay and subscribers. It shares no worker, connection or address with the other environment. */
final class EnvironmentBus {
    private final Map<String, SubscriberModel> subscribers = new ConcurrentHashMap<>();
    private final Subscriptions subscriptions;
    private final Transport transport;
    private final Relay relay;
    private final Heartbeat heartbeat;
    private final String name;

    EnvironmentBus(Database database, Transport transport, Wakeups wakeups, Schedules schedules) {
        this.subscriptions = new Subscriptions(database);
        this.transport = transport;
        this.relay = new Relay(database, transport, wakeups, new Sweep(database, subscribers.values()));
        this.heartbeat = new Heartbeat(database, subscribers.values(), schedules);
        this.name = database.environment().id();
    }

    /** The subscribers are registered already, since the relay must not number an event before that. */
    void start(List<SubscriberModel> declared, ThreadFactory threads) {
        for (SubscriberModel subscriber : declared) {
            subscribers.put(subscriber.name(), subscriber);
            transport.add(subscriber);
        }
        relay.start(threads);
        heartbeat.start(threads, "hendelse-" + name + "-heartbeat");
    }

    void subscribe(SubscriberModel temporary) {
        transport.add(temporary);
        try {
            subscriptions.register(List.of(temporary));
        } catch (RuntimeException e) {
            transport.remove(temporary.name());
            throw e;
        }
        subscribers.put(temporary.name(), temporary);
    }

    void unsubscribe(String temporary) {
        if (subscribers.remove(temporary) != null) {
            transport.remove(temporary);
            subscriptions.removeTemporary(temporary);
        }
    }

    void forget(String retired) {
        transport.forget(retired);
    }

    void tick() {
        heartbeat.tick();
        relay.tick();
    }

    void stop() {
        heartbeat.stop();
        relay.stop();
        transport.stop();
    }

    void close(Instant deadline) throws InterruptedException {
        try {
            heartbeat.join(deadline);
            relay.join(deadline);
        } finally {
            transport.close(deadline);
        }
    }
}
