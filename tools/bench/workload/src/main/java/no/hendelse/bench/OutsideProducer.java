package no.hendelse.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Another service, which sends each order to Kafka as a CloudEvent with Kafka's plain producer. */
public final class OutsideProducer implements Contestant, AutoCloseable {
    private static final String TOPIC = "incoming";

    private final String source = "/shop/" + UUID.randomUUID();
    private final KafkaProducer<String, String> producer = new KafkaProducer<>(
            Map.of("bootstrap.servers", requireNonNull(System.getenv(Records.ADDRESS)), "linger.ms", 1),
            new StringSerializer(),
            new StringSerializer());

    @Override
    public void produce(Order order) {
        ProducerRecord<String, String> record = new ProducerRecord<>(
                TOPIC,
                order.key(),
                "{\"key\":\"" + order.key() + "\",\"id\":" + order.id() + ",\"filler\":\"" + order.filler() + "\"}");
        Map.of("specversion", "1.0", "source", source, "id", String.valueOf(order.id()), "type", "order.batched")
                .forEach((name, value) -> record.headers().add("ce_" + name, value.getBytes(UTF_8)));
        Workload.committing(order);
        // A record that is lost fails the run, as a delivery that never came.
        Future<?> unused = producer.send(record);
    }

    @Override
    public void close() {
        producer.close();
    }
}
