package no.hendelse.bench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The records that reach Kafka from now on, as its plain consumer reads them. */
public final class Records implements Effects {
    public static final String TOPIC = "orders";
    /** The variable that has Kafka's address. */
    public static final String ADDRESS = "HENDELSE_BENCH_KAFKA";

    private static final Pattern ID = Pattern.compile("\"id\":(\\d+)");

    private final Map<String, Integer> lastByKey = new HashMap<>();
    private final Set<Integer> seen = new HashSet<>();
    private final Thread reader;
    private int count;
    private long outOfOrder;
    private volatile boolean closed;

    public Records(ThreadFactory threads) {
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", requireNonNull(System.getenv(ADDRESS))),
                new StringDeserializer(),
                new StringDeserializer());
        List<TopicPartition> partitions = consumer.partitionsFor(TOPIC).stream()
                .map(part -> new TopicPartition(TOPIC, part.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
        reader = threads.newThread(() -> {
            try (consumer) {
                while (!closed) {
                    consumer.poll(Duration.ofMillis(100)).forEach(this::hear);
                }
            }
        });
        reader.start();
    }

    private synchronized void hear(ConsumerRecord<String, String> record) {
        int id = Integer.parseInt(
                ID.matcher(record.value()).results().findFirst().orElseThrow().group(1));
        count++;
        seen.add(id);
        if (id < requireNonNullElse(lastByKey.put(record.key(), id), 0)) {
            outOfOrder++;
        }
        Workload.arrived(id);
    }

    @Override
    public int perEvent() {
        return 1;
    }

    @Override
    public synchronized long outOfOrder(int events) {
        if (count != events || seen.size() != events) {
            throw new IllegalStateException(
                    events + " events made " + count + " records, " + seen.size() + " of them distinct");
        }
        return outOfOrder;
    }

    /** It waits for the reader, which would otherwise count records of the next run. */
    @Override
    public void close() throws InterruptedException {
        closed = true;
        reader.join();
    }
}
