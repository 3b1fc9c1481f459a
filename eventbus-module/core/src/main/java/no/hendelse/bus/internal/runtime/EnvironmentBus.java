package no.hendelse.bus.internal.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Lanes;
import no.hendelse.bus.internal.relay.Heartbeat;
import no.hendelse.bus.internal.relay.Mending;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.relay.Schedules;
import no.hendelse.bus.internal.relay.Subscriptions;
import no.hendelse.bus.internal.relay.Sweep;
import no.hendelse.bus.internal.relay.Transport;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.run.Feeder;
import no.hendelse.bus.internal.store.Contact;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Pulse;
import no.hendelse.bus.internal.store.Retention;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.TickLoop;

/** One environment's relay and subscribers. It shares no worker, connection or address with the other environment. */
final class EnvironmentBus {
    private final Map<String, SubscriberModel> subscribers = new ConcurrentHashMap<>();
    private final Subscriptions subscriptions;
    private final Transport transport;
    private final Relay relay;
    private final Pulse pulse;
    private final Contact contact;
    private final Map<String, TickLoop> upkeep = new HashMap<>();
    private final String name;
    private final Optional<Lanes> lanes;

    EnvironmentBus(
            Database database,
            Transport transport,
            Wakeups wakeups,
            Schedules schedules,
            Tally tally,
            Optional<Duration> retention,
            Optional<Lanes> lanes) {
        this.lanes = lanes;
        this.subscriptions = new Subscriptions(database);
        this.transport = transport;
        this.relay = new Relay(database, transport, wakeups, new Sweep(database, subscribers.values()), tally);
        this.pulse = new Pulse(database, transport::isUp);
        this.contact = database.contact();
        this.name = database.environment().id();
        upkeep.put("heartbeat", new Heartbeat(database, subscribers.values(), schedules, tally));
        upkeep.put("mending", new Mending(database, wakeups));
        upkeep.put("feeder", new Feeder(database, wakeups));
        retention.ifPresent(age -> upkeep.put("retention", new Retention(database, age)));
    }

    /** The subscribers are registered already, since the relay must not number an event before that. */
    void start(List<SubscriberModel> declared, ThreadFactory threads) {
        pulse.start(threads, "hendelse-" + name + "-pulse");
        for (SubscriberModel subscriber : declared) {
            subscribers.put(subscriber.name(), subscriber);
            transport.add(subscriber);
        }
        lanes.ifPresent(endpoints -> transport.addEndpoints(endpoints::wake));
        relay.start(threads);
        upkeep.forEach((job, loop) -> loop.start(threads, "hendelse-" + name + "-" + job));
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

    Optional<SubscriberModel> subscriber(String subscriber) {
        return Optional.ofNullable(subscribers.get(subscriber));
    }

    void forget(String retired) {
        transport.forget(retired);
    }

    boolean isDatabaseUp() {
        return contact.isUp();
    }

    boolean isBrokerUp() {
        return transport.isUp();
    }

    void tick() {
        upkeep.values().forEach(TickLoop::tick);
        relay.tick();
    }

    void stop() {
        upkeep.values().forEach(TickLoop::stop);
        relay.stop();
        transport.stop();
        lanes.ifPresent(Lanes::stop);
    }

    void close(Instant deadline) throws InterruptedException {
        try {
            for (TickLoop loop : upkeep.values()) {
                loop.join(deadline);
            }
            relay.join(deadline);
            if (lanes.isPresent()) {
                lanes.get().join(deadline);
            }
        } finally {
            try {
                transport.close(deadline);
            } finally {
                // Last, or another node would end the handlers that are finishing.
                pulse.stop();
                pulse.join(Instant.now().plusSeconds(1));
            }
        }
    }
}
