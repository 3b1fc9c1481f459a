package no.hendelse.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** What runs in {@link Kafka}'s JVM, which alone has Kafka's classes. It ends with the JVM that started it, however that ends. */
public final class KafkaMain {
    static final String READY = "Kafka has its topics";

    private static final int PARTITIONS = 3;

    private KafkaMain() {}

    /** The arguments are the broker's properties file, its address, and the topics to make. */
    public static void main(String[] arguments) throws Exception {
        String[] format = {
            "format", "--ignore-formatted", "--cluster-id", "aGVuZGVsc2Uta2Fma2EtMQ", "--config", arguments[0]
        };
        Class.forName("kafka.tools.StorageTool")
                .getMethod("execute", String[].class, PrintStream.class)
                .invoke(null, format, System.out);
        Thread beside = new Thread(() -> {
            try {
                create(arguments[1], Stream.of(arguments).skip(2).toList());
                System.out.println(READY);
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (ExecutionException | InterruptedException | IOException e) {
                System.err.println("Kafka could not make its topics: " + e);
            }
            Runtime.getRuntime().halt(1);
        });
        beside.setDaemon(true);
        beside.start();
        Class.forName("kafka.Kafka").getMethod("main", String[].class).invoke(null, (Object)
                new String[] {arguments[0]});
    }

    /** Waits for the broker, and makes the topics that it lacks. */
    public static void create(String address, List<String> topics) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", address, "default.api.timeout.ms", 120_000))) {
            Set<String> existing = admin.listTopics().names().get();
            admin.createTopics(topics.stream()
                            .filter(topic -> !existing.contains(topic))
                            .map(topic -> new NewTopic(topic, PARTITIONS, (short) 1))
                            .toList())
                    .all()
                    .get();
        }
    }
}
