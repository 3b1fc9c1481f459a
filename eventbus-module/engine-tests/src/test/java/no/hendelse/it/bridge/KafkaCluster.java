package no.hendelse.it.bridge;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import no.hendelse.launcher.Kafka;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Each server is both a broker and a controller, with Kafka's own timeouts. A topic has one partition for each. */
final class KafkaCluster extends BrokerCluster {
    private final List<Kafka> servers = Kafka.cluster(
            folder,
            System.getProperty("java.class.path"),
            SIZE,
            Map.of("offsets.topic.replication.factor", "3", "min.insync.replicas", "2"));

    KafkaCluster() throws IOException {}

    @Override
    String scheme() {
        return "kafka";
    }

    @Override
    String address(int server) {
        return servers.get(server).address();
    }

    @Override
    ProcessHandle launch(int server) throws Exception {
        return servers.get(server)
                .start(List.of(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .process();
    }

    @Override
    void create(String name) throws Exception {
        create(new NewTopic(name, SIZE, (short) SIZE));
    }

    /** Each partition has the number of the one server that keeps it. */
    void createWithNoCopies(String name) throws Exception {
        create(new NewTopic(name, Map.of(0, List.of(idOf(0)), 1, List.of(idOf(1)), 2, List.of(idOf(2))))
                .configs(Map.of("min.insync.replicas", "1")));
    }

    private void create(NewTopic topic) throws Exception {
        try (Admin admin = admin()) {
            patiently().until(() -> admin.describeCluster().nodes().get().size() == SIZE);
            admin.createTopics(List.of(topic)).all().get();
        }
        awaitInSync(topic.name());
    }

    @Override
    int leader(String name) throws Exception {
        return partitions(name).get(0).leader().id() - idOf(0);
    }

    @Override
    boolean isInSync(String name) throws Exception {
        try (Admin admin = admin()) {
            Set<String> topics = new HashSet<>(admin.listTopics(new ListTopicsOptions().listInternal(true))
                    .names()
                    .get());
            // The groups' offsets too must have their copies before another server goes.
            return topics.contains(name)
                    && admin.describeTopics(topics).allTopicNames().get().values().stream()
                            .flatMap(topic -> topic.partitions().stream())
                            .allMatch(part -> part.leader() != null
                                    && part.isr().size() == part.replicas().size());
        }
    }

    /** Whether Kafka itself has found that a partition has no leader. */
    boolean isLeaderless(String name, int partition) throws Exception {
        return partitions(name).get(partition).leader() == null;
    }

    /** Those of the records that a partition has now. */
    Set<String> keysIn(String name, int partition) {
        TopicPartition part = new TopicPartition(name, partition);
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", addresses(), "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(List.of(part));
            long end = consumer.endOffsets(List.of(part)).get(part);
            Set<String> keys = new HashSet<>();
            while (consumer.position(part) < end) {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> keys.add(record.key()));
            }
            return keys;
        }
    }

    private List<TopicPartitionInfo> partitions(String name) throws Exception {
        try (Admin admin = admin()) {
            return admin.describeTopics(List.of(name))
                    .allTopicNames()
                    .get()
                    .get(name)
                    .partitions();
        }
    }

    private Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", addresses()));
    }

    private static int idOf(int server) {
        return server + 1;
    }
}
