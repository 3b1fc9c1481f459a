package no.hendelse.it.bridge;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import no.hendelse.bus.Channel;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Maps;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Upcasts;
import no.hendelse.bus.Validated;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.it.bus.fixture.Tables;
import tools.jackson.databind.JsonNode;

/** A host's topics and beans, for the bridges to carry. */
final class Shop {
    /** What a deployment would mend. */
    static volatile boolean takesNegative;

    /** The mapper waits at an order with this id, whatever interrupts it. */
    static final String HANGS = "hangs";

    static final Semaphore MAPPER_GOES_ON = new Semaphore(0);

    private Shop() {}

    @EventTopic(name = "order.placed")
    record Placed(@Key String orderId, int n, @Personal String email, String note) implements DomainEvent {
        Placed(String orderId, int n) {
            this(orderId, n, "ann@example.com", "");
        }
    }

    @EventTopic(name = "stock.moved", external = true, maxBytes = 1000)
    record Moved(@Key String itemId, int n, @Personal String email, Instant at) implements Validated {
        @Override
        public void validate() {
            if (n < 0 && !takesNegative) {
                throw new IllegalArgumentException("n is negative for " + email);
            }
        }
    }

    @EventTopic(name = "shelf.noted", external = true)
    record Noted(@Personal String email, @Personal int age, int n) implements DomainEvent {}

    /** For a destination that is full, beside {@link Roomy}. */
    @EventTopic(name = "small")
    record Small(@Key String key, int n) implements DomainEvent {}

    @EventTopic(name = "roomy")
    record Roomy(@Key String key, int n) implements DomainEvent {}

    @EventTopic(name = "stock.ordered", external = true, version = 2)
    record Ordered(@Key String itemId, int pieces) implements DomainEvent {
        record InDozens(String itemId, int dozens) {}

        @Upcasts(from = 1)
        static Ordered from(InDozens old) {
            return new Ordered(old.itemId(), 12 * old.dozens());
        }
    }

    @EventTopic(name = "webhook.carrier")
    record FromCarrier(@Personal String body) implements DomainEvent {}

    @Subscriber("local")
    static class Local {
        @Inject
        Tables tables;

        @Handles
        void on(Placed event) {
            tables.effect("placed", event.orderId(), event.n());
        }

        @Handles
        void on(Moved event) {
            tables.effect("moved", event.itemId(), event.n());
        }
    }

    /** Remembers the first order of its request. */
    @RequestScoped
    static class Request {
        private String first;

        String first(String order) {
            first = Objects.requireNonNullElse(first, order);
            return first;
        }
    }

    @Channel(name = "public")
    static class Public {
        @Inject
        Request request;

        record Order(String order, String buyer) {}

        @Maps
        Order map(Placed event) {
            if (event.n() < 0) {
                throw new IllegalStateException("No shape for " + event.email());
            }
            if (event.orderId().equals(HANGS)) {
                MAPPER_GOES_ON.acquireUninterruptibly();
            }
            return new Order(request.first(event.orderId()), event.email().toUpperCase(Locale.ROOT));
        }
    }

    /** For Debezium's outbox router, with the type in a header. */
    @ApplicationScoped
    static class Debezium implements Mapping {
        @Override
        public String bridge() {
            return "debezium";
        }

        @Override
        public Identity identify(Incoming message, JsonNode data) {
            return new Identity(
                    message.header("eventType").replace("StockMoved", "stock.moved"),
                    message.header("id"),
                    message.key());
        }
    }

    /** For producers with forms of their own. */
    @ApplicationScoped
    static class Own implements Mapping {
        @Override
        public String bridge() {
            return "own";
        }

        @Override
        public Identity identify(Incoming message, JsonNode data) {
            if (data.has(HANGS)) {
                MAPPER_GOES_ON.acquireUninterruptibly();
            }
            if (data.has("messageId")) {
                return new Identity("stock.moved", data.get("messageId").asString(), null)
                        .withData(data.get("message"));
            }
            if (data.has("_watermill_message_uuid")) {
                return new Identity("stock.moved", message.header("_watermill_message_uuid"), null)
                        .withData(data.get("payload"));
            }
            // After a schema registry's five bytes, a letter for the item and a byte for the number.
            byte[] body = message.body();
            return new Identity("stock.moved", "binary", null)
                    .withData(new Moved(Character.toString(body[5]), body[6], null, null));
        }

        @Override
        public Identity identifyCloudEvent(Incoming message, CloudEvent event) {
            return new Identity(event.type().replace("com.example.", ""), event.attribute("id"), null);
        }

        @Override
        public Optional<Identity> identifyTombstone(Incoming message) {
            return Optional.of(new Identity("stock.moved", "gone", null)
                    .withData(Map.of("itemId", message.header("item"), "n", 0)));
        }
    }
}
