package no.hendelse.bus.internal.delivery;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.outbox.Cause;
import no.hendelse.bus.internal.threads.Idleness;
import org.jspecify.annotations.Nullable;

/** The lanes of one environment on this node, by subscriber. */
public final class Lanes {
    private final LaneServices services;
    private final Function<String, Optional<SubscriberModel>> stored;
    private final LaneThreads forClasses;
    private final LaneThreads forStored;
    private final Map<String, Lane> ofClasses = new ConcurrentHashMap<>();
    private final Map<String, Lane> ofStored = new ConcurrentHashMap<>();

    /** @param stored finds the subscribers that are rows, whose lanes are made when they are first woken */
    public Lanes(
            LaneServices services,
            Function<String, Optional<SubscriberModel>> stored,
            ThreadFactory threads,
            Idleness idleness) {
        Environment environment = services.database().environment();
        this.services = services;
        this.stored = stored;
        this.forClasses = new LaneThreads(environment, SubscriberModel.Kind.DECLARED, threads, idleness);
        this.forStored = new LaneThreads(environment, SubscriberModel.Kind.STORED, threads, new Idleness());
    }

    public void add(SubscriberModel subscriber) {
        ofClasses.put(subscriber.name(), new Lane(subscriber, services, forClasses));
    }

    /** Waits for the subscriber's handler to return, unless a handler is the caller. */
    public void remove(String subscriber, Instant deadline) throws InterruptedException {
        Lane lane = ofClasses.remove(subscriber);
        if (lane != null) {
            lane.close(Cause.isSet() ? Instant.EPOCH : deadline);
        }
    }

    /** Does nothing if this node lacks the subscriber. */
    public void wake(String subscriber, long position) {
        find(subscriber).ifPresent(lane -> lane.wake(position));
    }

    public void offer(String subscriber, NewDeliveries made) {
        find(subscriber).ifPresent(lane -> lane.offer(made));
    }

    private Optional<Lane> find(String subscriber) {
        Lane lane = ofClasses.get(subscriber);
        return Optional.ofNullable(lane == null ? ofStored.computeIfAbsent(subscriber, this::newStored) : lane);
    }

    private @Nullable Lane newStored(String name) {
        return stored.apply(name)
                .map(model -> new Lane(model, services, forStored))
                .orElse(null);
    }

    /** Wakes the lanes that have a due delivery, and drops the lanes of stored subscribers that are not listed. */
    public void wakeAll(Map<String, Optional<Long>> firstDue) {
        ofStored.keySet().retainAll(firstDue.keySet());
        firstDue.forEach((subscriber, first) -> first.ifPresent(position -> wake(subscriber, position)));
    }

    public void stop() {
        forClasses.stop();
        forStored.stop();
    }

    public void join(Instant deadline) throws InterruptedException {
        forClasses.join(deadline);
        forStored.join(deadline);
    }
}
