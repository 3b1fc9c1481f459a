package no.hendelse.bus.kafka;

import static no.hendelse.bus.kafka.KafkaTransport.PATIENCE;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads all partitions of some topics. One node at a time reads, so it joins no group, and only keeps its offsets there. A member
 * that came back within its session would keep its old partitions, and never read an added topic.
 */
final class KafkaReceiver implements Transport.Receiver {
    private static final int MOST = 500;
    private static final String RESET = "auto.offset.reset";

    /** Kafka forgets the offsets of a group with no members, 7 days after their last commit. */
    private static final Duration BETWEEN_COMMITS = Duration.ofHours(1);

    private final KafkaConsumer<String, byte[]> consumer;
    private final List<String> topics;
    private final boolean beginsAtOldest;

    /** The partitions that have a leader, and those that have none. */
    private Map<Boolean, List<TopicPartition>> byLeader = Map.of();

    private boolean hasPolled;
    private long missed;
    private Instant committedAt = Instant.EPOCH;

    KafkaReceiver(BrokerUrl url, List<String> topics, String group) {
        this.topics = topics;
        this.beginsAtOldest = !url.properties().containsKey(RESET);
        Map<String, Object> defaults = Map.ofEntries(
                Map.entry("group.id", group),
                Map.entry("enable.auto.commit", false),
                // Any other choice passes over removed records in silence.
                Map.entry(RESET, "none"),
                Map.entry("isolation.level", "read_committed"),
                Map.entry("allow.auto.create.topics", false),
                Map.entry("fetch.max.bytes", MOST_BYTES),
                // That limit is on compressed bytes, so a read takes a few records at a time, and counts for itself.
                Map.entry("max.poll.records", 10));
        consumer = new KafkaConsumer<>(
                KafkaTransport.configuration(url, defaults), new StringDeserializer(), new ByteArrayDeserializer());
        try {
            asking(this::assignAll);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Returns the partitions that have a leader. A new partition's start is committed at once, so that a trim before its first read counts. */
    private List<TopicPartition> assignAll() {
        List<PartitionInfo> all = new ArrayList<>();
        for (String topic : topics) {
            List<PartitionInfo> own = consumer.partitionsFor(topic, PATIENCE);
            if (own.isEmpty()) {
                throw new Refusal("Kafka has no topic " + topic);
            }
            all.addAll(own);
        }
        byLeader = all.stream()
                .collect(Collectors.partitioningBy(
                        KafkaTransport::hasLeader,
                        Collectors.mapping(
                                part -> new TopicPartition(part.topic(), part.partition()), Collectors.toList())));
        Set<TopicPartition> added = new HashSet<>(led());
        added.removeAll(consumer.assignment());
        if (!added.isEmpty()) {
            consumer.assign(Stream.concat(consumer.assignment().stream(), added.stream())
                    .toList());
            Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(added, PATIENCE);
            for (TopicPartition partition : added) {
                if (committed.get(partition) != null) {
                    consumer.seek(partition, committed.get(partition));
                } else if (beginsAtOldest) {
                    consumer.seekToBeginning(List.of(partition));
                }
            }
            added.forEach(partition -> consumer.position(partition, PATIENCE));
            commit();
        }
        return led();
    }

    private List<TopicPartition> led() {
        return byLeader.getOrDefault(true, List.of());
    }

    @Override
    public List<Incoming> receive(Duration patience) {
        hasPolled = true;
        if (consumer.assignment().isEmpty()) {
            throw new IllegalStateException(trouble().orElseThrow());
        }
        List<Incoming> messages = new ArrayList<>();
        long bytes = 0;
        ConsumerRecords<String, byte[]> some;
        do {
            some = asking(() -> poll(messages.isEmpty() ? patience : Duration.ZERO));
            for (ConsumerRecord<String, byte[]> record : some) {
                messages.add(incoming(record));
                bytes += orNone(record.value()).length;
            }
        } while (!some.isEmpty() && messages.size() < MOST && bytes < MOST_BYTES);
        return messages;
    }

    private ConsumerRecords<String, byte[]> poll(Duration patience) {
        try {
            return consumer.poll(patience);
        } catch (LogTruncationException e) {
            throw e;
        } catch (OffsetOutOfRangeException e) {
            // An offset may also lie past the end, of a topic that was made anew.
            consumer.beginningOffsets(e.partitions(), PATIENCE).forEach(this::goToOldest);
            return ConsumerRecords.empty();
        }
    }

    private void goToOldest(TopicPartition partition, long oldest) {
        missed += Math.max(0, oldest - consumer.position(partition, PATIENCE));
        consumer.seek(partition, oldest);
    }

    private static Incoming incoming(ConsumerRecord<String, byte[]> record) {
        Map<String, String> headers = new HashMap<>();
        record.headers().forEach(header -> headers.put(header.key(), Incoming.headerText(orNone(header.value()))));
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

    /** After a poll the client may have records that Kafka no longer has, so from then on only a poll finds a gap. */
    @Override
    public OptionalLong missed() {
        return asking(() -> {
            if (!hasPolled) {
                consumer.beginningOffsets(led(), PATIENCE).forEach((partition, oldest) -> {
                    if (oldest > consumer.position(partition, PATIENCE)) {
                        goToOldest(partition, oldest);
                    }
                });
            }
            return OptionalLong.of(missed);
        });
    }

    @Override
    public void acknowledge() {
        asking(this::commit);
        missed = 0;
    }

    private Instant commit() {
        consumer.commitSync(PATIENCE);
        committedAt = Instant.now();
        return committedAt;
    }

    /** Unknown while a partition has no leader. It always asks the broker, since a poll does not tell that it is away. */
    @Override
    public OptionalLong lag() {
        return asking(() -> {
            if (committedAt.plus(BETWEEN_COMMITS).isBefore(Instant.now())) {
                commit();
            }
            long lag = consumer.endOffsets(assignAll(), PATIENCE).entrySet().stream()
                    .mapToLong(end -> Math.max(0, end.getValue() - consumer.position(end.getKey(), PATIENCE)))
                    .sum();
            return trouble().isEmpty() ? OptionalLong.of(lag) : OptionalLong.empty();
        });
    }

    @Override
    public Optional<String> trouble() {
        return Optional.of(byLeader.getOrDefault(false, List.of()))
                .filter(dead -> !dead.isEmpty())
                .map(dead -> "Kafka has no leader for the partitions " + dead);
    }

    private <T> T asking(Supplier<T> question) {
        try {
            return question.get();
        } catch (LogTruncationException e) {
            // A new leader lacks records that have been read. What it has in their place is new.
            consumer.seekToBeginning(e.partitions());
            e.divergentOffsets().forEach(consumer::seek);
            return asking(question);
        } catch (KafkaException e) {
            throw KafkaTransport.explained(e);
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
    }
}
