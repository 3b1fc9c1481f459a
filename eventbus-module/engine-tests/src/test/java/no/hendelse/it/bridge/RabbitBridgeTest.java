package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;

@EnabledIfSystemProperty(
        named = "brokers",
        matches = "true",
        disabledReason = "it needs RabbitMQ; run it with -Pbrokers")
class RabbitBridgeTest extends BridgeContract {
    @Override
    RabbitBroker broker() {
        return (RabbitBroker) TestBroker.get("amqp");
    }

    @Override
    JsonNode structured(TestBroker.Plain message) {
        assertThat(message.headers()).isEqualTo(Map.of("routing-key", "order.placed", "delivery-mode", "2"));
        return super.structured(message);
    }

    @Test
    void aMissingExchangeIsAFailureAndAFullQueueUsesNoAttempt() throws Exception {
        broker().with(channel -> {
            channel.exchangeDeclare(place, "fanout");
            channel.queueDeclare(place, true, false, false, Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
            return channel.queueBind(place, place, "");
        });
        bridge("full", "export", "order.placed", "export.to", place);
        bridge(
                "missing",
                "export",
                "order.placed",
                "export.to",
                place + "x",
                "import",
                "stock.moved",
                "import.from",
                place + "x");
        start().fire(new Shop.Placed("a", 1), new Shop.Placed("b", 2));

        eventually(() -> assertThat(status("full").exports().lastError()).contains("when that is full"));
        assertThat(received(2)).map(event -> event.at("/data/n").asInt()).containsExactly(1, 2);
        assertThat(sql("select error from eventbus.failed_attempts where subscriber = 'bridge.full'"))
                .isEmpty();
        eventually(() -> assertThat(errors("missing")).hasSize(2).allMatch(error -> error.contains("no exchange")));
        eventually(() -> assertThat(status("missing").imports().lastError()).contains("no queue"));
    }

    @Test
    void aMemoryAlarmUsesNoAttempt() throws Exception {
        broker().create(place);
        bridge("out", "export", "order.placed", "export.to", place);
        broker().setMemoryLimit(0);
        try {
            start().fire(new Shop.Placed("a", 1), new Shop.Placed("a", 2));
            eventually(() -> assertThat(status("out").exports().state()).isEqualTo("away"));
        } finally {
            broker().setMemoryLimit(0.4);
        }
        eventually(() -> assertThat(deliveries("out")).containsExactly("a:delivered", "a:delivered"));
        assertThat(byKey(received(2)).get("a")).isSorted().endsWith(2);
        assertThat(sql("select error from eventbus.failed_attempts")).isEmpty();
    }
}
