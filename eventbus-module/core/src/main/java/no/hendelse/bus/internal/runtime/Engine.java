package no.hendelse.bus.internal.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.LaneServices;
import no.hendelse.bus.internal.delivery.Lanes;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.erasure.Outlines;
import no.hendelse.bus.internal.relay.Relay;
import no.hendelse.bus.internal.run.Feeder;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Pulse;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.internal.threads.Idleness;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.upkeep.Alarms;
import no.hendelse.bus.internal.upkeep.FirstHistory;
import no.hendelse.bus.internal.upkeep.Renames;
import no.hendelse.bus.internal.upkeep.Retention;
import no.hendelse.bus.internal.upkeep.Schedules;
import no.hendelse.bus.internal.upkeep.ShapeCheck;
import no.hendelse.bus.internal.upkeep.Subscriptions;
import no.hendelse.bus.internal.upkeep.Sweep;
import no.hendelse.bus.internal.wakeup.BrokerMessenger;
import no.hendelse.bus.internal.wakeup.DatabaseMessenger;
import no.hendelse.bus.internal.wakeup.Messenger;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Setting;

/** One environment's relay, lanes and upkeep on this node. It shares no thread, connection or address with the other environment. */
final class Engine implements Messenger.Listener {
    private static final Duration FOR_CLOSED_HANDLER = Duration.ofSeconds(10);

    private final Database database;

    private final Map<String, SubscriberModel> subscribers = new ConcurrentHashMap<>();
    private final Idleness idleness = new Idleness();
    private final ScheduledThreadPoolExecutor timer;
    private final Subscriptions subscriptions;
    private final Messenger messenger;
    private final Lanes lanes;
    private final Alarms alarms;
    private final Loop pulse;
    private final Loop relay;
    private final Sweep sweeper;
    private final Loop sweep;
    private final Loop alarming;
    private final Loop feeder;
    private final List<Loop> loops = new ArrayList<>();
    private final List<AddOn.Part> parts;

    /** @param installations the id of this environment's database, and the id of the live database */
    Engine(
            Database database,
            Host host,
            ThreadFactory threads,
            Tally tally,
            Retries retries,
            Optional<Broker> broker,
            Map<Environment, String> installations) {
        Environment environment = database.environment();
        this.database = database;
        timer = new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());
        timer.setRemoveOnCancelPolicy(true);
        String namespace = "hendelse." + environment.id() + "." + installations.get(environment);
        messenger = broker.<Messenger>map(client -> new BrokerMessenger(database, client, namespace, this))
                .orElseGet(() -> new DatabaseMessenger(database, timer, this));
        FailureLog failures = new FailureLog("Delivering from the " + environment.id() + " database");
        LaneServices services = new LaneServices(
                database,
                host.catalog,
                timer,
                host.requestScope,
                host.persistence,
                retries,
                host.tracing,
                tally,
                this::send,
                failures);
        List<AddOn> addOns = host.addOns();
        AddOn.Site site = new AddOn.Site(database, installations, threads, this::eventsStored);
        parts = addOns.stream().flatMap(addOn -> addOn.partsFor(site).stream()).toList();

        // Before any loop starts, since the relay must not number an event before it knows of the subscribers.
        List<SubscriberModel> declared = Stream.concat(
                        host.catalog.subscribers().stream(), parts.stream().map(AddOn.Part::subscriber))
                .toList();
        subscriptions = new Subscriptions(database);
        Renames renames = new Renames(database, declared);
        register(host.catalog, declared, renames);
        Schedules schedules = new Schedules(database, host.catalog.topics(), event -> host.outbox.add(event, null));
        schedules.register();
        lanes = new Lanes(
                services,
                name -> addOns.stream()
                        .flatMap(addOn -> addOn.stored(name).stream())
                        .findAny(),
                threads,
                idleness);
        alarms = new Alarms(database, host::tell);
        pulse = new Loop(environment, "pulse", new Pulse(database, messenger::isBrokerUp));
        relay = add("relay", new Relay(database, tally, lanes::offer, messenger::send))
                .countedIn(idleness);
        sweeper = new Sweep(database, lanes::wakeAll);
        sweep = add("sweep", sweeper).countedIn(idleness);
        alarming = add("alarm", alarms).countedIn(idleness);
        feeder = add("feeder", new Feeder(database, new RunTable(database, lanes::wake)));
        add("heartbeat", loop -> {
            subscriptions.beat(subscribers.values());
            tally.store(database);
        });
        add("scheduler", schedules);
        add("renames", renames);
        Setting.named("retention")
                .find(Durations::parse)
                .ifPresent(age -> add("retention", new Retention(database, age)));
        loops.add(messenger.loop());
        declared.forEach(this::add);
        parts.forEach(part -> loops.addAll(part.loops()));
        addOns.forEach(addOn -> addOn.storedPrefix().ifPresent(prefix -> messenger.listen(prefix, true)));
    }

    private void register(Catalog catalog, List<SubscriberModel> declared, Renames renames) {
        Outlines outlines = new Outlines(database, catalog);
        new ShapeCheck(database, catalog, outlines).run();
        outlines.register();
        renames.takeOverFormerNames(catalog::formerNames);
        declared.stream()
                .filter(subscriber -> catalog.beginsWithHistory(subscriber.name()))
                .forEach(subscriber -> new FirstHistory(database, subscriber).holdBackNewEvents());
        subscriptions.register(declared);
        FirstHistory.startThoseWaiting(database, declared);
    }

    private Loop add(String job, Loop.Step step) {
        Loop loop = new Loop(database.environment(), job, step);
        loops.add(loop);
        return loop;
    }

    void start(ThreadFactory threads) {
        // A task that becomes first in the queue wakes the timer's thread. Keep one ahead of attempts' deadlines.
        Future<?> unused = timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
        pulse.start(threads);
        loops.forEach(loop -> loop.start(threads));
    }

    private void add(SubscriberModel subscriber) {
        lanes.add(subscriber);
        subscribers.put(subscriber.name(), subscriber);
        messenger.listen(subscriber.name(), subscriber.kind() != SubscriberModel.Kind.TEMPORARY);
    }

    /** A wake-up that is due goes to this node's lanes at once. The messenger takes wake-ups to the other nodes, and delays those that are not due. */
    private void send(Wakeup wakeup) {
        if (wakeup.isNow()) {
            woken(wakeup);
        }
        messenger.send(wakeup);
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

    /** Also frees every held delivery that nothing blocks any more. */
    void lookForFreedWork() {
        sweeper.checkAllKeys();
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

    void awaitIdle(Duration patience) {
        new UnderWay(database)
                .awaitNone(
                        patience, () -> List.of(relay, sweep, feeder, alarming).forEach(Loop::wake));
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
            for (AddOn.Part part : parts) {
                part.close(deadline);
            }
        } finally {
            messenger.close();
            timer.shutdownNow();
            // Last, or another node would take this node for dead, and end the handlers that are finishing.
            pulse.stop();
            pulse.join(Instant.now().plusSeconds(1));
        }
    }
}
