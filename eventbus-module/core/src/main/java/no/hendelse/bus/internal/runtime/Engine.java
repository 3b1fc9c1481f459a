package no.hendelse.bus.internal.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Function;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.Lanes;
import no.hendelse.bus.internal.delivery.PersistenceContexts;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.delivery.Watchdog;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.run.Feeder;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Installation;
import no.hendelse.bus.internal.store.Pulse;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Idleness;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.upkeep.Alarms;
import no.hendelse.bus.internal.upkeep.Retention;
import no.hendelse.bus.internal.upkeep.Schedules;
import no.hendelse.bus.internal.upkeep.Subscriptions;
import no.hendelse.bus.internal.upkeep.Sweep;
import no.hendelse.bus.internal.wakeup.BrokerMessenger;
import no.hendelse.bus.internal.wakeup.DatabaseMessenger;
import no.hendelse.bus.internal.wakeup.Messenger;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;

/** One environment's relay, lanes and upkeep on this node. It shares no thread, connection or address with the other environment. */
final class Engine implements Messenger.Listener {
    private static final Duration FOR_CLOSED_HANDLER = Duration.ofSeconds(10);

    private final Database database;
    private final Environment environment;
    private final Map<String, SubscriberModel> subscribers = new ConcurrentHashMap<>();
    private final Idleness idleness = new Idleness();
    private final ScheduledThreadPoolExecutor timer;
    private final Subscriptions subscriptions;
    private final Messenger messenger;
    private final Lanes lanes;
    private final Alarms alarms;
    private final Loop pulse;
    private final Loop relay;
    private final Loop sweep;
    private final Loop alarming;
    private final Loop feeder;
    private final List<Loop> loops = new ArrayList<>();

    /** What an engine needs from the application around it. */
    record Host(
            ThreadFactory threads,
            RequestScope requestScope,
            PersistenceContexts persistence,
            Tracing tracing,
            Tally tally,
            Retries retries,
            Function<String, Optional<SubscriberModel>> stored,
            Consumer<DeadLetter> onDeadLetter) {}

    Engine(Database database, Host host, Optional<Broker> broker, Schedules schedules, Optional<Duration> retention) {
        this.database = database;
        environment = database.environment();
        String installation = Installation.id(database);
        timer = new ScheduledThreadPoolExecutor(1, host.threads(), new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        subscriptions = new Subscriptions(database);
        messenger = broker.<Messenger>map(client -> new BrokerMessenger(environment, client, installation))
                .orElseGet(() -> new DatabaseMessenger(database, timer));
        lanes = new Lanes(
                new Dispatcher(
                        database,
                        new Watchdog(timer),
                        host.requestScope(),
                        host.persistence(),
                        host.retries(),
                        host.tracing(),
                        host.tally(),
                        this::afterAttempt,
                        new FailureLog("Delivering from the " + environment.id() + " database")),
                host.stored(),
                host.threads(),
                timer,
                idleness);
        alarms = new Alarms(database, host.onDeadLetter());

        pulse = new Loop(environment, "pulse", new Pulse(database, messenger::isBrokerUp));
        relay = add("relay", new Relay(database, host.tally(), this::announce), idleness);
        sweep = add("sweep", new Sweep(database, lanes::wakeAll), idleness);
        alarming = add("alarm", alarms, idleness);
        feeder = add("feeder", new Feeder(database, new RunTable(database, lanes::wake)), new Idleness());
        add(
                "heartbeat",
                loop -> {
                    subscriptions.beat(subscribers.values());
                    host.tally().store(database);
                },
                new Idleness());
        add("scheduler", schedules, new Idleness());
        retention.ifPresent(age -> add("retention", new Retention(database, age), new Idleness()));
        loops.add(messenger.open(this));
    }

    private Loop add(String job, Loop.Step step, Idleness counted) {
        Loop loop = new Loop(environment, job, step, counted);
        loops.add(loop);
        return loop;
    }

    /** The subscribers are registered already, since the relay must not number an event before that. */
    void start(List<SubscriberModel> declared, Optional<String> storedPrefix, ThreadFactory threads) {
        declared.forEach(this::add);
        storedPrefix.ifPresent(prefix -> messenger.listen(prefix, true));
        pulse.start(threads);
        loops.forEach(loop -> loop.start(threads));
    }

    private void add(SubscriberModel subscriber) {
        lanes.add(subscriber);
        subscribers.put(subscriber.name(), subscriber);
        messenger.listen(subscriber.name(), subscriber.kind() != SubscriberModel.Kind.TEMPORARY);
    }

    /** The relay's wake-ups go to this node's lanes at once, and to the other nodes by the messenger. */
    private void announce(Wakeup wakeup) {
        woken(wakeup);
        messenger.send(wakeup);
    }

    private void afterAttempt(Wakeup wakeup) {
        if (wakeup.kind() == Wakeup.Kind.DELIVERY && wakeup.notBefore().equals(Instant.EPOCH)) {
            announce(wakeup);
        } else {
            messenger.send(wakeup);
        }
    }

    @Override
    public void woken(Wakeup wakeup) {
        switch (wakeup.kind()) {
            case DELIVERY -> wakeup.subscribers().forEach(subscriber -> lanes.wake(subscriber, wakeup.position()));
            case DEAD -> {
                alarms.announce(wakeup);
                alarming.wake();
            }
        }
    }

    @Override
    public void lookForWork() {
        sweep.wake();
    }

    void eventsStored() {
        relay.wake();
    }

    /** Also has the feeder go on with the runs once the caller's transaction has committed. */
    RunTable runs() {
        database.afterCommit(feeder::wake);
        return new RunTable(database, lanes::wake);
    }

    void subscribe(SubscriberModel temporary) {
        add(temporary);
        try {
            subscriptions.beat(List.of(temporary));
        } catch (RuntimeException e) {
            remove(temporary.name());
            throw e;
        }
    }

    void unsubscribe(String temporary) {
        if (remove(temporary)) {
            subscriptions.removeTemporary(temporary);
        }
    }

    private boolean remove(String subscriber) {
        boolean known = subscribers.remove(subscriber) != null;
        messenger.stopListening(subscriber);
        try {
            lanes.remove(subscriber, Instant.now().plus(FOR_CLOSED_HANDLER));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return known;
    }

    Optional<SubscriberModel> subscriber(String name) {
        return Optional.ofNullable(subscribers.get(name));
    }

    Messenger messenger() {
        return messenger;
    }

    Idleness idleness() {
        return idleness;
    }

    boolean isDatabaseUp() {
        return database.contact().isUp();
    }

    void tick() {
        loops.forEach(Loop::wake);
    }

    void stop() {
        loops.forEach(Loop::stop);
        lanes.stop();
    }

    void close(Instant deadline) throws InterruptedException {
        try {
            lanes.join(deadline);
            for (Loop loop : loops) {
                loop.join(deadline);
            }
        } finally {
            messenger.close();
            timer.shutdownNow();
            // Last, or another node would end the handlers that are finishing.
            pulse.stop();
            pulse.join(Instant.now().plusSeconds(1));
        }
    }
}
