package no.hendelse.bus.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads all partitions of some topics, as the one member of its group. */
final class KafkaReceiver implements Transport.Receiver {
    private final KafkaConsumer<String, byte[]> consumer;

    KafkaReceiver(BrokerUrl url, List<String> topics, String group) {
        Map<String, Object> defaults = Map.ofEntries(
                Map.entry("group.id", group),
                // Every node is the same member, so one takes over at once, and Kafka shuts out the one before it.
                Map.entry("group.instance.id", "hendelse"),
                Map.entry("enable.auto.commit", false),
                Map.entry("auto.offset.reset", "earliest"),
                Map.entry("isolation.level", "read_committed"),
                Map.entry("allow.auto.create.topics", false),
                Map.entry("fetch.max.bytes", 8 << 20));
        consumer = new KafkaConsumer<>(
                KafkaTransport.configuration(url, defaults), new StringDeserializer(), new ByteArrayDeserializer());
        try {
            for (String topic : topics) {
                if (asking(() -> consumer.partitionsFor(topic, KafkaTransport.PATIENCE))
                        .isEmpty()) {
                    throw new Refusal("Kafka has no topic " + topic);
                }
            }
            consumer.subscribe(topics);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public List<Incoming> receive(Duration patience) {
        List<Incoming> messages = new ArrayList<>();
        asking(() -> consumer.poll(patience)).forEach(record -> messages.add(incoming(record)));
        return messages;
    }

    private static Incoming incoming(ConsumerRecord<String, byte[]> record) {
        Map<String, String> headers = new HashMap<>();
        record.headers().forEach(header -> headers.put(header.key(), new String(orNone(header.value()), UTF_8)));
        headers.put("kafka-offset", record.partition() + "-" + record.offset());
        return new Incoming(
                record.topic(),
                record.key(),
                headers,
                orNone(record.value()),
                record.timestamp() > 0 ? Instant.ofEpochMilli(record.timestamp()) : null);
    }

    private static byte[] orNone(byte @Nullable [] bytes) {
        return bytes == null ? new byte[0] : bytes;
    }

    @Override
    public void acknowledge() {
        asking(() -> {
            consumer.commitSync(KafkaTransport.PATIENCE);
            return true;
        });
    }

    /** It always asks the broker, since a poll does not tell that it is away. */
    @Override
    public OptionalLong lag() {
        Set<TopicPartition> partitions = consumer.assignment();
        if (partitions.isEmpty()) {
            asking(() -> consumer.listTopics(KafkaTransport.PATIENCE));
            return OptionalLong.empty();
        }
        return asking(() -> OptionalLong.of(consumer.endOffsets(partitions, KafkaTransport.PATIENCE).entrySet().stream()
                .mapToLong(
                        end -> Math.max(0, end.getValue() - consumer.position(end.getKey(), KafkaTransport.PATIENCE)))
                .sum()));
    }

    private static <T> T asking(Supplier<T> question) {
        try {
            return question.get();
        } catch (KafkaException e) {
            throw KafkaTransport.explained(e);
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
    }
}
