package no.hendelse.bus.testkit;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Subscription;

/** Records the events of a type, in the current environment, until it is closed. It works on any bus. */
public final class Spy<T extends DomainEvent> implements AutoCloseable {
    private record Seen<T>(T event, Envelope envelope) {}

    private final List<Seen<T>> seen = new CopyOnWriteArrayList<>();
    private final Subscription subscription;

    /** {@link TestBus#spy} makes one that closes itself. */
    public Spy(EventBus bus, Class<T> type) {
        List<Seen<T>> record = seen;
        subscription = bus.subscribe(type, (event, envelope) -> record.add(new Seen<>(event, envelope)));
    }

    /** What it has seen, in order. */
    public List<T> events() {
        return seen.stream().map(Seen::event).toList();
    }

    /** The envelopes of those events. */
    public List<Envelope> envelopes() {
        return seen.stream().map(Seen::envelope).toList();
    }

    @Override
    public void close() {
        subscription.close();
    }
}
