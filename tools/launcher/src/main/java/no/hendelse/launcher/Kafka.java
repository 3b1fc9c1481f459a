package no.hendelse.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A one-node Kafka on loopback, in a JVM of its own, for the tests, the benchmark and the example. */
public final class Kafka implements AutoCloseable {
    private static final Duration START_PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private final String classPath;
    private final int port;
    private @Nullable Process process;

    /**
     * @param classPath has the launcher, and {@code org.apache.kafka:kafka_2.13} with what that needs
     * @param extra properties of the broker's, whose {@code listeners} come besides the plain one
     */
    public Kafka(Path folder, String classPath, int port, Map<String, String> extra) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.classPath = classPath;
        this.port = port;
        String controller = "127.0.0.1:" + Ports.pick();
        Properties properties = new Properties();
        properties.load(new StringReader("""
                process.roles=broker,controller
                node.id=1
                controller.listener.names=CONTROLLER
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                log.cleaner.dedupe.buffer.size=8388608"""));
        properties.putAll(extra);
        properties.put("log.dirs", folder.resolve("data").toString());
        properties.put("controller.quorum.voters", "1@" + controller);
        properties.merge(
                "listeners",
                "PLAINTEXT://" + address() + ",CONTROLLER://" + controller,
                (more, own) -> own + "," + more);
        try (OutputStream file = Files.newOutputStream(folder.resolve("kafka.properties"))) {
            properties.store(file, null);
        }
    }

    /** With the jars that {@code tools/kafka} has fetched. */
    public static Kafka ofCheckout(Path checkout, Path folder, int port) throws IOException {
        String classPath = System.getProperty("java.class.path")
                + File.pathSeparator
                + checkout.resolve("tools/kafka/target/lib/*");
        return new Kafka(folder, classPath, port, Map.of());
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** Returns when it has these topics. The options are for its JVM. */
    public Kafka start(List<String> topics, String... options) throws IOException, InterruptedException {
        Path log = folder.resolve("kafka.log");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx512m"));
        command.addAll(List.of(options));
        command.addAll(List.of(
                "-cp",
                classPath,
                KafkaMain.class.getName(),
                folder.resolve("kafka.properties").toString(),
                address()));
        command.addAll(topics);
        Process started = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process = started;
        Instant deadline = Instant.now().plus(START_PATIENCE);
        while (!Files.readString(log, ISO_8859_1).contains(KafkaMain.READY)) {
            if (!started.isAlive() || Instant.now().isAfter(deadline)) {
                close();
                throw new Refusal("Kafka did not start. Its log is " + log);
            }
            Thread.sleep(200);
        }
        return this;
    }

    public ProcessHandle process() {
        return requireNonNull(process, "Kafka is not started").toHandle();
    }

    @Override
    public void close() throws InterruptedException {
        if (process != null) {
            process.toHandle().destroy();
            Processes.awaitEnd(process.toHandle(), Duration.ofSeconds(15));
        }
    }
}
