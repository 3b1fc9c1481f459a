package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import no.hendelse.launcher.Kafka;
import no.hendelse.launcher.KafkaMain;
import no.hendelse.launcher.Ports;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** On its defaults, so it creates a topic that a producer asks for. */
final class KafkaBroker extends TestBroker {
    private final Map<TopicPartition, Long> taken = new HashMap<>();
    Kafka kafka;

    @Override
    String scheme() {
        return "kafka";
    }

    @Override
    String prefix() {
        return "ce_";
    }

    @Override
    ProcessHandle launch() throws Exception {
        if (kafka == null) {
            String users = "org.apache.kafka.common.security.plain.PlainLoginModule required user_%s=\"%s\";"
                    .formatted(USER, PASSWORD.replace("\"", "\\\""));
            Map<String, String> secured = new HashMap<>(Map.of(
                    "listeners",
                    "SASL_PLAINTEXT://127.0.0.1:" + port + ",SASL_SSL://localhost:" + tlsPort,
                    "listener.security.protocol.map",
                    "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,SASL_SSL:SASL_SSL",
                    "sasl.enabled.mechanisms",
                    "PLAIN",
                    "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                    users,
                    "listener.name.sasl_ssl.plain.sasl.jaas.config",
                    users,
                    "listener.name.sasl_ssl.ssl.client.auth",
                    "required",
                    "ssl.keystore.location",
                    Localhost.STORE.toString(),
                    "ssl.keystore.password",
                    Localhost.STORE_PASSWORD,
                    "ssl.truststore.type",
                    "PEM",
                    "ssl.truststore.location",
                    Localhost.CERTIFICATE.toString()));
            secured.put("listener.name.sasl_plaintext.sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512");
            secured.put(
                    "listener.name.sasl_plaintext.scram-sha-512.sasl.jaas.config",
                    "org.apache.kafka.common.security.scram.ScramLoginModule required;");
            kafka = new Kafka(folder, System.getProperty("java.class.path"), Ports.pick(), secured);
        }
        return kafka.start(List.of(), "-XX:TieredStopAtLevel=1").process();
    }

    @Override
    void create(String name) throws Exception {
        KafkaMain.create(kafka.address(), List.of(name));
    }

    @Override
    String withhold(String name) {
        return "Kafka has no topic " + name;
    }

    KafkaProducer<String, String> producer(Map<String, Object> properties) {
        Map<String, Object> all = new HashMap<>(properties);
        all.put("bootstrap.servers", kafka.address());
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    /** Those with no key share a partition, so that they keep their order. */
    @Override
    void send(String name, List<Plain> messages) {
        try (KafkaProducer<String, byte[]> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.address()), new StringSerializer(), new ByteArraySerializer())) {
            for (Plain message : messages) {
                ProducerRecord<String, byte[]> record = new ProducerRecord<>(
                        name,
                        message.key() == null ? 0 : null,
                        message.key(),
                        message.body().isEmpty() ? null : message.bytes());
                message.headers()
                        .forEach((header, value) -> record.headers().add(header, value.getBytes(message.charset())));
                Future<?> unused = producer.send(record);
            }
        }
    }

    Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", kafka.address()));
    }

    @Override
    void trim(String name) throws Exception {
        try (Admin admin = admin()) {
            admin.deleteRecords(Map.of(new TopicPartition(name, 0), RecordsToDelete.beforeOffset(-1)))
                    .all()
                    .get();
        }
    }

    @Override
    List<Plain> take(String name) {
        List<Plain> messages = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", kafka.address(), "fetch.max.wait.ms", 10),
                new StringDeserializer(),
                new StringDeserializer())) {
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.partitionsFor(name).stream()
                    .map(part -> new TopicPartition(name, part.partition()))
                    .toList());
            consumer.assign(ends.keySet());
            ends.keySet().forEach(part -> consumer.seek(part, taken.getOrDefault(part, 0L)));
            while (ends.keySet().stream().anyMatch(part -> consumer.position(part) < ends.get(part))) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> {
                    Map<String, String> headers = new HashMap<>();
                    record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
                    messages.add(new Plain(record.key(), headers, record.value()));
                });
            }
            ends.keySet().forEach(part -> taken.put(part, consumer.position(part)));
        }
        return messages;
    }
}
