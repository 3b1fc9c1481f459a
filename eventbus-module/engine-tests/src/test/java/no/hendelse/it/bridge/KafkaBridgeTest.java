package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.support.Json;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@EnabledIfSystemProperty(
        named = "brokers",
        matches = "true",
        disabledReason = "Kafka is slow to start; run it with -Pbrokers")
class KafkaBridgeTest extends BridgeContract {
    @Override
    KafkaBroker broker() {
        return (KafkaBroker) TestBroker.get("kafka");
    }

    /** On Kafka an event is in binary mode. */
    @Override
    JsonNode structured(TestBroker.Plain message) {
        assertThat(message.headers())
                .containsEntry("content-type", "application/json")
                .containsEntry("ce_partitionkey", message.key());
        ObjectNode event = Json.MAPPER.createObjectNode();
        message.headers().forEach((name, value) -> event.put(name.replaceFirst("^ce_", ""), value));
        return event.set("data", super.structured(message));
    }

    @Test
    void anAbortedRecordStaysOutAndAMistypedTopicIsNotCreated() throws Exception {
        broker().create(place);
        try (KafkaProducer<String, String> producer = broker().producer(Map.of("transactional.id", place))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(place, 0, null, moved("a", 1).body()))
                    .get();
            producer.abortTransaction();
        }
        broker().send(place, List.of(moved("a", 2)));
        bridge("in", "import", "stock.moved", "import.from", place);
        bridge("mistyped", "import", "stock.moved", "import.from", place + "x");
        start();

        eventually(() -> assertThat(effects("moved")).containsExactly("a:2"));
        eventually(() ->
                assertThat(status("mistyped").imports().lastError()).isEqualTo("Kafka has no topic " + place + "x"));
    }

    @Test
    void aClientPropertyInTheUrlReachesTheClient() throws Exception {
        broker().create(place);
        bridge(
                "out",
                "url",
                broker().url() + "?max.request.size=100&compression.type=gzip",
                "export",
                "order.placed",
                "export.to",
                place);
        start().fire(new Shop.Placed("a", 1));

        eventually(() -> assertThat(errors("out")).singleElement().asString().contains("larger than 100"));
    }

    @Test
    void debeziumsRecordsComeInThroughAMappingAndItsKeyHoldsThem() throws Exception {
        broker().create(place);
        BiFunction<String, String, TestBroker.Plain> record =
                (id, body) -> new TestBroker.Plain("a", Map.of("id", id, "eventType", "StockMoved"), body);
        broker().send(
                        place,
                        List.of(
                                record.apply(
                                        "1",
                                        "{\"schema\": {\"type\": \"string\"}, \"payload\": \"{\\\"itemId\\\": \\\"a\\\", \\\"n\\\": 1}\"}"),
                                record.apply("1", "{\"itemId\": \"a\", \"n\": 1}"),
                                new TestBroker.Plain(
                                        "a", Map.of("id", "2", "eventType", "StockCounted"), "not even JSON"),
                                new TestBroker.Plain("a", Map.of("id", "3"), "{\"itemId\": \"a\", \"n\": 3}"),
                                record.apply("4", "\"{\\\"itemId\\\": \\\"a\\\", \\\"n\\\": 4}\"")));
        bridge("debezium", "import", "stock.moved", "import.from", place);
        start();

        eventually(() -> assertThat(deliveries("debezium")).containsExactly("a:dead", "a:held"));
        assertThat(errors("debezium"))
                .singleElement()
                .asString()
                .startsWith("The bridge's mapping threw java.lang.NullPointerException");
        ask(
                FailedDeliveries.class,
                letters -> letters.discard(FailureFilter.ofSubscriber("bridge.debezium"), OPERATOR));
        eventually(() -> assertThat(effects("moved")).containsExactly("a:1", "a:4"));
    }

    @Test
    void aTopicThatIsAddedInAQuickRestartAndAPartitionThatIsAddedLaterAreRead() throws Exception {
        broker().create(place);
        broker().create(place + "b");
        broker().send(place, List.of(moved("a", 1)));
        broker().send(place + "b", List.of(moved("b", 1)));
        bridge("in", "import", "stock.moved", "import.from", place);
        start();
        eventually(() -> assertThat(effects("moved")).containsExactly("a:1"));
        node.close();

        bridge("in", "import.from", place + "," + place + "b", "url", broker().url() + "?metadata.max.age.ms=500");
        start();
        eventually(() -> assertThat(effects("moved")).containsExactly("a:1", "b:1"));

        try (Admin admin = broker().admin();
                KafkaProducer<String, String> producer = broker().producer(Map.of())) {
            admin.createPartitions(Map.of(place, NewPartitions.increaseTo(4)))
                    .all()
                    .get();
            producer.send(new ProducerRecord<>(place, 3, null, moved("c", 1).body()))
                    .get();
        }
        eventually(() -> assertThat(effects("moved")).containsExactly("a:1", "b:1", "c:1"));
    }
}
