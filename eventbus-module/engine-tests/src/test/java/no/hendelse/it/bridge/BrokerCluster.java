package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.launcher.Home;
import org.awaitility.core.ConditionFactory;

/** Three servers of one broker on loopback, numbered from 0, each in a process of its own. They have no login. */
abstract class BrokerCluster implements AutoCloseable {
    static final int SIZE = 3;

    final Path folder = Path.of("target/brokers", getClass().getSimpleName()).toAbsolutePath();

    private final Map<Integer, ProcessHandle> running = new ConcurrentHashMap<>();

    BrokerCluster() throws IOException {
        Home.delete(folder);
        Files.createDirectories(folder);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    abstract String scheme();

    /** As {@code host:port}. */
    abstract String address(int server);

    abstract ProcessHandle launch(int server) throws Exception;

    /** Makes a place that every server has a copy of. */
    abstract void create(String name) throws Exception;

    /** A server that takes the writes to this place. */
    abstract int leader(String name) throws Exception;

    /** Whether every server's copy is up to date. */
    abstract boolean isInSync(String name) throws Exception;

    /** For a {@link Peer}. */
    final Map<String, Map<String, String>> connections() {
        return Map.of(scheme(), Map.of("url", scheme() + "://" + addresses()));
    }

    final String addresses() {
        return IntStream.range(0, SIZE).mapToObj(this::address).collect(Collectors.joining(","));
    }

    final void start(int server) throws Exception {
        running.put(server, launch(server));
    }

    /** Side by side, since none is ready before it has a majority. */
    final void startAll() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(SIZE);
        try {
            List<Callable<Integer>> starts = IntStream.range(0, SIZE)
                    .<Callable<Integer>>mapToObj(server -> () -> {
                        start(server);
                        return server;
                    })
                    .toList();
            for (Future<Integer> started : threads.invokeAll(starts)) {
                started.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    final void awaitInSync(String name) {
        patiently().until(() -> isInSync(name));
    }

    /** For a question that fails during an election. */
    static ConditionFactory patiently() {
        return await().pollInSameThread().atMost(Duration.ofMinutes(2)).ignoreExceptions();
    }

    final void freeze(int server) throws Exception {
        String command = "kill -s STOP " + running.get(server).pid();
        assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
    }

    /** With {@code kill -9}. */
    final void kill(int server) {
        ProcessHandle process = running.remove(server);
        process.destroyForcibly();
        process.onExit().join();
    }

    @Override
    public final void close() {
        running.keySet().forEach(this::kill);
    }
}
