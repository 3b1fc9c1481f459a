package no.hendelse.bus.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.support.Json;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/** Sends CloudEvents in binary mode, with the event's key as the record's. */
final class KafkaPublisher implements Transport.Publisher {
    private static final int PATIENCE_MILLIS = Math.toIntExact(KafkaTransport.PATIENCE.toMillis());

    /** The producer would create a mistyped topic just by asking for it. */
    private final Admin admin;

    private final KafkaProducer<String, byte[]> producer;
    /** By topic, why nothing can be sent there. It is forgotten at each check. */
    private final Map<String, Optional<Answer>> obstacles = new HashMap<>();

    private final boolean hashesKeys;

    KafkaPublisher(BrokerUrl url) {
        hashesKeys = url.properties().keySet().stream()
                .noneMatch(name -> name.matches("partitioner\\.(class|ignore\\.keys)"));
        admin = Admin.create(KafkaTransport.configuration(
                url, Map.of("request.timeout.ms", PATIENCE_MILLIS, "default.api.timeout.ms", PATIENCE_MILLIS)));
        try {
            Map<String, Object> defaults =
                    new HashMap<>(Map.of("max.block.ms", PATIENCE_MILLIS, "batch.size", 64 << 10));
            if (Collections.disjoint(url.properties().keySet(), Set.of("request.timeout.ms", "linger.ms"))) {
                // Within the bus's own patience, so that a partition which is down costs the others none of their
                // answers.
                defaults.putAll(Map.of("request.timeout.ms", PATIENCE_MILLIS, "delivery.timeout.ms", 8000));
            }
            producer = new KafkaProducer<>(
                    KafkaTransport.configuration(url, defaults), new StringSerializer(), new ByteArraySerializer());
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    @Override
    public void check() throws InterruptedException {
        obstacles.clear();
        try {
            admin.describeCluster().clusterId().get();
        } catch (ExecutionException e) {
            throw KafkaTransport.explained(requireNonNull(e.getCause()));
        }
    }

    @Override
    public List<Answer> publish(List<Outgoing> messages) throws InterruptedException {
        Answer[] answers = new Answer[messages.size()];
        Map<Integer, Future<RecordMetadata>> sent = new HashMap<>();
        for (int i = 0; i < answers.length; i++) {
            Outgoing message = messages.get(i);
            Optional<Answer> obstacle = obstacleAt(message.destination())
                    .or(() -> partitionOf(message)
                            .filter(partition -> !KafkaTransport.hasLeader(partition))
                            .map(dead -> Answer.blocked("Kafka has no leader for the partition " + nameOf(dead))));
            if (obstacle.isPresent()) {
                answers[i] = obstacle.get();
                continue;
            }
            Future<RecordMetadata> future = producer.send(recordOf(message));
            sent.put(i, future);
            // The send has blocked in vain, and so would each of the others.
            if (future.isDone() && answerTo(future, message.destination()).kind() == Answer.Kind.BLOCKED) {
                obstacles.put(message.destination(), Optional.of(answerTo(future, message.destination())));
            }
        }
        producer.flush();
        for (Map.Entry<Integer, Future<RecordMetadata>> one : sent.entrySet()) {
            answers[one.getKey()] =
                    answerTo(one.getValue(), messages.get(one.getKey()).destination());
        }
        return List.of(answers);
    }

    @Override
    public String routeOf(Outgoing message) throws InterruptedException {
        return obstacleAt(message.destination()).isPresent()
                ? message.destination()
                : partitionOf(message).map(KafkaPublisher::nameOf).orElse(message.destination());
    }

    /** The one that the producer will pick. Empty if it is free to pick one that has a leader, or has a partitioner of the user's. */
    private Optional<PartitionInfo> partitionOf(Outgoing message) {
        String key = message.event().attribute("partitionkey");
        if (!hashesKeys || key.isEmpty()) {
            return Optional.empty();
        }
        List<PartitionInfo> all = producer.partitionsFor(message.destination());
        int number = Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % all.size();
        return all.stream().filter(partition -> partition.partition() == number).findFirst();
    }

    private static String nameOf(PartitionInfo partition) {
        return partition.topic() + "-" + partition.partition();
    }

    private Optional<Answer> obstacleAt(String topic) throws InterruptedException {
        Optional<Answer> known = obstacles.get(topic);
        if (known == null) {
            Answer answer = answerTo(admin.describeTopics(List.of(topic)).allTopicNames(), topic);
            known = Optional.of(answer).filter(found -> found.kind() != Answer.Kind.STORED);
            obstacles.put(topic, known);
        }
        return known;
    }

    private static ProducerRecord<String, byte[]> recordOf(Outgoing message) {
        CloudEvent event = message.event();
        ProducerRecord<String, byte[]> record = new ProducerRecord<>(
                message.destination(),
                event.attributes().get("partitionkey"),
                Json.MAPPER.writeValueAsBytes(event.data()));
        event.attributes()
                .forEach((name, value) -> record.headers()
                        .add(name.equals("datacontenttype") ? "content-type" : "ce_" + name, value.getBytes(UTF_8)));
        return record;
    }

    private static Answer answerTo(Future<?> call, String topic) throws InterruptedException {
        try {
            call.get();
            return Answer.STORED;
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (cause instanceof AuthenticationException) {
                throw KafkaTransport.explained(cause);
            }
            if (cause instanceof UnknownTopicOrPartitionException) {
                return Answer.refused("Kafka has no topic " + topic);
            }
            return cause instanceof RetriableException
                    ? Answer.blocked("Kafka takes nothing on " + topic + " for now: " + cause.getMessage())
                    : Answer.refused("Kafka refuses the record for " + topic + ": " + cause.getMessage());
        }
    }

    @Override
    public void close() {
        try {
            producer.close(Duration.ZERO);
        } finally {
            admin.close(Duration.ZERO);
        }
    }
}
