package no.hendelse.bus.internal.runtime;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Alarm;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.Shift;
import no.hendelse.bus.internal.relay.Transport;

/** The deterministic bus of a running server: the same tables and dispatcher, with the relay as the only worker. */
final class InlineTransport implements Transport, Shift {
    private final Dispatcher dispatcher;
    private final Alarm alarm;
    private final Map<String, BiConsumer<List<Message>, Shift>> subscribers = new ConcurrentHashMap<>();
    private volatile Consumer<List<Message>> endpoints = messages -> {};
    private volatile boolean running = true;

    InlineTransport(Dispatcher dispatcher, Alarm alarm) {
        this.dispatcher = dispatcher;
        this.alarm = alarm;
    }

    @Override
    public boolean isInline() {
        return true;
    }

    @Override
    public boolean isUp() {
        return true;
    }

    @Override
    public void send(List<Message> messages) {
        for (Message message : messages) {
            if (message.kind() == Message.Kind.DEAD) {
                alarm.raise(message);
            } else if (message.delay().isZero()) {
                // Nothing here can hold a message back. The sweep finds a postponed delivery when it is due.
                message.recipients().stream()
                        .flatMap(name -> Stream.ofNullable(subscribers.get(name)))
                        .forEach(task -> task.accept(List.of(message), this));
                endpoints.accept(List.of(message));
            }
        }
    }

    @Override
    public void add(SubscriberModel subscriber) {
        subscribers.put(subscriber.name(), dispatcher.taskOf(subscriber));
    }

    @Override
    public void addEndpoints(Consumer<List<Message>> lanes) {
        endpoints = lanes;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void stepAside() {}

    /** The relay is the only worker, so a handler that ignores its interrupt is waited for. */
    @Override
    public void handOver(Runnable cleanUp) {}

    @Override
    public void remove(String subscriber) {
        subscribers.remove(subscriber);
    }

    @Override
    public void forget(String subscriber) {}

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public void close(Instant deadline) {}
}
