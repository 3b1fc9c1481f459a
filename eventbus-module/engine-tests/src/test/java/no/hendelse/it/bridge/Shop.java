package no.hendelse.it.bridge;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Locale;
import no.hendelse.bus.Channel;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Maps;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Validated;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.it.bus.fixture.Tables;
import tools.jackson.databind.JsonNode;

/** A host's topics and beans, for the bridges to carry. */
final class Shop {
    /** What a deployment would mend. */
    static volatile boolean takesNegative;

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

    @Channel(name = "public")
    static class Public {
        record Order(String order, String buyer) {}

        @Maps
        Order map(Placed event) {
            if (event.n() < 0) {
                throw new IllegalStateException("No shape for " + event.email());
            }
            return new Order(event.orderId(), event.email().toUpperCase(Locale.ROOT));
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
}
