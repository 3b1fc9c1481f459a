package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;

/**
 * A real broker in a process of its own, and its own plain client. It has a login, and speaks both with TLS and without.
 * It starts when it is first asked for, and runs until the JVM ends.
 */
abstract class TestBroker {
    static final String USER = "tester";
    /** With what a URL, a JAAS line and a shell each give a meaning to. */
    static final String PASSWORD = "s3cret/pa@ss+\"word";

    private static final Map<String, TestBroker> RUNNING = new HashMap<>();

    final int port = Ports.pick();
    final int tlsPort = Ports.pick();
    final Path folder = Path.of("target/brokers", getClass().getSimpleName()).toAbsolutePath();

    private ProcessHandle process;

    /**
     * A message as the plain client sees it.
     *
     * @param charset turns the headers and the body into bytes. With Latin-1 they can be any bytes
     */
    record Plain(String key, Map<String, String> headers, String body, Charset charset) {
        Plain(String key, Map<String, String> headers, String body) {
            this(key, headers, body, UTF_8);
        }

        static Plain of(String body) {
            return new Plain(null, Map.of(), body);
        }

        static Plain of(Map<String, String> headers, byte[] body) {
            return new Plain(null, headers, new String(body, ISO_8859_1), ISO_8859_1);
        }

        byte[] bytes() {
            return body.getBytes(charset);
        }

        boolean isBinary() {
            return !charset.equals(UTF_8);
        }
    }

    /** @param scheme that of its URL */
    static TestBroker get(String scheme) {
        return RUNNING.computeIfAbsent(
                scheme,
                key -> AttemptFailed.unchecked(() -> {
                    TestBroker broker = switch (scheme) {
                        case "kafka" -> new KafkaBroker();
                        case "amqp" -> new RabbitBroker();
                        case "nats" -> new NatsBroker();
                        case "redis" -> new RedisBroker();
                        default -> new JmsBroker();
                    };
                    Home.delete(broker.folder);
                    Files.createDirectories(broker.folder);
                    Runtime.getRuntime().addShutdownHook(new Thread(broker::kill));
                    broker.start();
                    return broker;
                }));
    }

    /** The two that come from Maven, and with {@code -Pbrokers} the three that must be installed. */
    static List<String> available() {
        return Boolean.getBoolean("brokers")
                ? List.of("kafka", "artemis", "amqp", "nats", "redis")
                : List.of("kafka", "artemis");
    }

    abstract String scheme();

    /** Returns when it answers. */
    abstract ProcessHandle launch() throws Exception;

    /** Makes a place that a bridge can both export to and import from by this name. */
    abstract void create(String name) throws Exception;

    abstract void send(String name, List<Plain> messages) throws Exception;

    /** What has come since the last call. */
    abstract List<Plain> take(String name) throws Exception;

    /** Sees to it that nothing can be sent to this name before {@link #create}, and returns a part of the reason. */
    abstract String withhold(String name) throws Exception;

    /** Has the broker itself remove all messages, as its retention would. */
    abstract void trim(String name) throws Exception;

    /** What the names of a CloudEvent's headers begin with in binary mode. */
    abstract String prefix();

    final void start() throws Exception {
        process = launch();
    }

    String url() {
        return scheme() + "://127.0.0.1:" + port;
    }

    String tlsUrl(String host) {
        return scheme() + "s://" + host + ":" + tlsPort;
    }

    private List<ProcessHandle> processes() {
        return process == null
                ? List.of()
                : Stream.concat(Stream.of(process), process.descendants()).toList();
    }

    /** Such as {@code STOP} or {@code CONT}. */
    final void signal(String signal) throws Exception {
        String pids = processes().stream().map(one -> String.valueOf(one.pid())).collect(Collectors.joining(" "));
        new ProcessBuilder("sh", "-c", "kill -s " + signal + " " + pids).start().waitFor();
    }

    final void kill() {
        List<ProcessHandle> all = processes();
        all.forEach(ProcessHandle::destroyForcibly);
        await().pollInSameThread()
                .until(() ->
                        all.stream().allMatch(one -> one.info().commandLine().isEmpty()));
        process = null;
    }

    final ProcessHandle run(ProcessBuilder command, Callable<? extends AutoCloseable> connection) throws IOException {
        Process started = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("broker.log").toFile()))
                .start();
        process = started.toHandle();
        await().atMost(Duration.ofMinutes(2))
                .failFast("It has ended. See " + folder.resolve("broker.log"), () -> !started.isAlive())
                .ignoreExceptions()
                .untilAsserted(() -> connection.call().close());
        return started.toHandle();
    }
}
