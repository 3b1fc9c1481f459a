package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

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

    @Override
    boolean numbersItsMessages() {
        return false;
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

    @Test
    void aFullQueueHoldsOnlyItsRoutingKeyAndTheQueueBesideItGetsFewCopies() throws Exception {
        broker().create(place);
        broker().with(channel -> {
            channel.queueDeclare(
                    place + "full", true, false, false, Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
            return channel.queueBind(place + "full", place, "small");
        });
        bridge("out", "export", "small,roomy", "export.to", place);
        start().fire(IntStream.range(0, 20)
                .mapToObj(n -> new Shop.Small("k" + n, n))
                .toArray(DomainEvent[]::new));
        Callable<Long> copies = () -> broker().with(channel -> channel.messageCount(place));
        await().until(copies, count -> count > 0);
        eventually(() -> assertThat(status("out").exports().state()).isEqualTo("away"));

        node.fire(new Shop.Roomy("other", 1));
        eventually(() -> assertThat(deliveries("out")).endsWith("other:delivered"));
        await().during(Duration.ofSeconds(4)).until(copies, count -> count <= 25);
        assertThat(status("out").exports().state()).isEqualTo("away");

        broker().with(channel -> channel.queueDelete(place + "full"));
        eventually(() -> assertThat(status("out").exports().lag()).isZero());
        assertThat(sql("select error from eventbus.failed_attempts")).isEmpty();
    }

    @Test
    void aMessageThatIsTooLargeFailsAlone() throws Exception {
        broker().create(place);
        List<Outgoing> wave = Stream.of("1", "x".repeat(1 << 20), "3")
                .map(text -> new CloudEvent(
                        Map.of("id", "" + text.hashCode(), "type", "order.placed"), StringNode.valueOf(text)))
                .map(event -> new Outgoing(place, event.attribute("id"), event))
                .toList();

        try (Transport.Publisher publisher = EarlyTransport.real("amqp").publisher(url())) {
            assertThat(publisher.publish(wave))
                    .map(Answer::kind)
                    .containsExactly(Answer.Kind.STORED, Answer.Kind.REFUSED, Answer.Kind.STORED);
        }
    }

    @Test
    void theClientsOwnSwitchForTlsIsRefusedSinceItTrustsAnyCertificate() {
        bridge(
                "out",
                "url",
                broker().tlsUrl("localhost") + "?ssl.enabled=true",
                "export",
                "order.placed",
                "export.to",
                place);

        assertThatThrownBy(this::start).hasStackTraceContaining("trust any certificate");
    }
}
