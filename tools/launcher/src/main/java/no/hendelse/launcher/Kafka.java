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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Kafka server on loopback, in a JVM of its own, for the tests, the benchmark and the example. */
public final class Kafka implements AutoCloseable {
    private static final Duration START_PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private final String classPath;
    private final int port;
    private @Nullable Process process;

    /**
     * One that runs alone.
     *
     * @param classPath has the launcher, and {@code org.apache.kafka:kafka_2.13} with what that needs
     * @param extra properties of the broker's, whose {@code listeners} come besides the plain one
     */
    public Kafka(Path folder, String classPath, int port, Map<String, String> extra) throws IOException {
        this(folder, classPath, port, 1, List.of(Ports.pick()), extra);
    }

    /** @param id its place among the controllers' ports, from 1 */
    private Kafka(Path folder, String classPath, int port, int id, List<Integer> controllers, Map<String, String> extra)
            throws IOException {
        this.folder = Files.createDirectories(folder);
        this.classPath = classPath;
        this.port = port;
        String controller = "127.0.0.1:" + controllers.get(id - 1);
        Properties properties = new Properties();
        properties.load(new StringReader("""
                process.roles=broker,controller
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
        properties.put("node.id", String.valueOf(id));
        properties.put(
                "controller.quorum.voters",
                IntStream.range(0, controllers.size())
                        .mapToObj(i -> (i + 1) + "@127.0.0.1:" + controllers.get(i))
                        .collect(Collectors.joining(",")));
        properties.merge(
                "listeners",
                "PLAINTEXT://" + address() + ",CONTROLLER://" + controller,
                (more, own) -> own + "," + more);
        try (OutputStream file = Files.newOutputStream(folder.resolve("kafka.properties"))) {
            properties.store(file, null);
        }
    }

    /** Servers with the ids from 1, which form one cluster. Start them side by side, since each waits for a majority. */
    public static List<Kafka> cluster(Path folder, String classPath, int size, Map<String, String> extra)
            throws IOException {
        List<Integer> ports =
                Stream.generate(Ports::pick).distinct().limit(2L * size).toList();
        List<Integer> controllers = ports.subList(size, ports.size());
        List<Kafka> servers = new ArrayList<>();
        for (int id = 1; id <= size; id++) {
            servers.add(new Kafka(
                    folder.resolve(String.valueOf(id)), classPath, ports.get(id - 1), id, controllers, extra));
        }
        return servers;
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
