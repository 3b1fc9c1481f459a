package no.hendelse.bench.bus;

import java.sql.SQLException;
import java.util.List;
import no.hendelse.bench.Order;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;

/** The same three subscribers in four settings, each on a topic of its own. */
final class Variants {
    private static final int WORKERS = 2;

    private Variants() {}

    @EventTopic(name = "order.defaults")
    record Plain(@Key String key, int id, String filler) implements DomainEvent {}

    @EventTopic(name = "order.single")
    record Single(@Key String key, int id, String filler) implements DomainEvent {}

    /** A bridge imports it too. */
    @EventTopic(name = "order.batched", external = true)
    record Batched(@Key String key, int id, String filler) implements DomainEvent {}

    @EventTopic(name = "order.listed")
    record Listed(@Key String key, int id, String filler) implements DomainEvent {}

    /** A bridge exports it. */
    @EventTopic(name = "order.exported")
    record Exported(@Key String key, int id, String filler) implements DomainEvent {}

    /** No subscriber hears it, so their positions have gaps, as real ones do. */
    @EventTopic(name = "order.noted")
    record Skipped(@Key String key) implements DomainEvent {}

    static DomainEvent event(String variant, Order order) {
        return switch (variant) {
            case "defaults" -> new Plain(order.key(), order.id(), order.filler());
            case "single" -> new Single(order.key(), order.id(), order.filler());
            case "batched" -> new Batched(order.key(), order.id(), order.filler());
            case "lists" -> new Listed(order.key(), order.id(), order.filler());
            case "exported" -> new Exported(order.key(), order.id(), order.filler());
            default -> throw new IllegalArgumentException("There is no variant " + variant);
        };
    }

    abstract static class PlainHandler extends Inserting {
        @Handles
        void on(Plain event) throws SQLException {
            insert(new Order(event.id(), event.key(), event.filler()));
        }
    }

    abstract static class SingleHandler extends Inserting {
        @Handles
        void on(Single event) throws SQLException {
            insert(new Order(event.id(), event.key(), event.filler()));
        }
    }

    abstract static class BatchedHandler extends Inserting {
        @Handles
        void on(Batched event) throws SQLException {
            insert(new Order(event.id(), event.key(), event.filler()));
        }
    }

    abstract static class ListHandler extends Inserting {
        @Handles
        void on(List<Received<Listed>> events) throws SQLException {
            insertAll(events.stream()
                    .map(Received::event)
                    .map(event -> new Order(event.id(), event.key(), event.filler()))
                    .toList());
        }
    }

    @Subscriber("defaults-a")
    static class PlainA extends PlainHandler {}

    @Subscriber("defaults-b")
    static class PlainB extends PlainHandler {}

    @Subscriber("defaults-c")
    static class PlainC extends PlainHandler {}

    @Subscriber(value = "single-a", concurrency = WORKERS)
    static class SingleA extends SingleHandler {}

    @Subscriber(value = "single-b", concurrency = WORKERS)
    static class SingleB extends SingleHandler {}

    @Subscriber(value = "single-c", concurrency = WORKERS)
    static class SingleC extends SingleHandler {}

    @Subscriber(value = "batched-a", batch = 50)
    static class BatchedA extends BatchedHandler {}

    @Subscriber(value = "batched-b", batch = 50)
    static class BatchedB extends BatchedHandler {}

    @Subscriber(value = "batched-c", batch = 50)
    static class BatchedC extends BatchedHandler {}

    @Subscriber(value = "lists-a", batch = 50)
    static class ListA extends ListHandler {}

    @Subscriber(value = "lists-b", batch = 50)
    static class ListB extends ListHandler {}

    @Subscriber(value = "lists-c", batch = 50)
    static class ListC extends ListHandler {}
}
