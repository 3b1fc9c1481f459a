package no.hendelse.it.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.Shell;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Postgres;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.apache.commons.io.FileUtils;

/** Two nodes, a broker and a PostgreSQL, each a process of its own, and what can be done to them. */
final class Cluster implements AutoCloseable {
    enum Fault {
        KILL_NODE,
        SUSPEND_NODE,
        RESTART_NODE,
        KILL_BROKER,
        SUSPEND_BROKER,
        DELETE_JOURNAL,
        STALL_BROKER,
        KILL_POSTGRES,
        SUSPEND_POSTGRES,
        RESTART_POSTGRES,
        STALL_POSTGRES
    }

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final Settings direct = new Settings(Map.of());
    private final List<Node> nodes = new ArrayList<>();
    private Path postgresHome;
    private Path brokerHome;
    private Postgres postgres;
    private Run broker;
    private StallingProxy toPostgres;
    private StallingProxy toBroker;

    /** Both nodes start at the same moment, on a database that neither has migrated. */
    void start(long seed, String tables) throws Exception {
        postgresHome = Checkout.scratch("faults/postgres");
        brokerHome = Checkout.scratch("faults/broker");
        Services services = keep(Services.start(keep(new Home(postgresHome)), direct));
        services.artemis().stop();
        postgres = services.postgres();
        sql(tables);
        startBroker();
        keep(() -> broker.close());

        Map<String, String> variables = Home.read(brokerHome.resolve("services.env"));
        toPostgres = proxy(variables, "HENDELSE_LIVE_DB_URL");
        toBroker = proxy(variables, "HENDELSE_BROKER_URL");
        Path checkout = Node.checkout();
        for (int i = 1; i <= 2; i++) {
            nodes.add(keep(new Node("node-" + i, checkout, variables, seed * 100 + i * 10L)));
        }
        nodes.forEach(Node::awaitReady);
    }

    private StallingProxy proxy(Map<String, String> variables, String url) throws IOException {
        int port = URI.create(variables.get(url).replace("jdbc:", "")).getPort();
        StallingProxy proxy = keep(new StallingProxy(port));
        variables.put(url, variables.get(url).replace(":" + port, ":" + proxy.port()));
        return proxy;
    }

    private void startBroker() throws IOException {
        Map<String, String> variables = direct.variables();
        variables.keySet().removeIf(name -> name.startsWith("HENDELSE_BROKER"));
        variables.put("HENDELSE_HOME", brokerHome.toString());
        broker = new Run(variables, "services").awaitReady();
    }

    /** Returns when everything runs again. */
    void inflict(Fault fault, Random random) throws Exception {
        Node node = nodes.get(random.nextInt(nodes.size()));
        long millis = random.nextLong(500, 6000);
        switch (fault) {
            case KILL_NODE, RESTART_NODE -> {
                if (fault == Fault.KILL_NODE) {
                    signal("KILL", List.of(node.pid()));
                }
                node.close();
                node.start();
                node.awaitReady();
            }
            case KILL_BROKER, DELETE_JOURNAL -> {
                broker.kill();
                if (fault == Fault.DELETE_JOURNAL) {
                    FileUtils.deleteDirectory(brokerHome.resolve("broker").toFile());
                }
                last(millis);
                startBroker();
            }
            case KILL_POSTGRES, RESTART_POSTGRES -> {
                if (fault == Fault.KILL_POSTGRES) {
                    List<Long> pids = postgresPids();
                    signal("KILL", pids);
                    await().until(() -> pids.stream()
                            .allMatch(pid -> ProcessHandle.of(pid)
                                    .flatMap(process -> process.info().commandLine())
                                    .isEmpty()));
                }
                postgres.stop();
                last(millis);
                postgres.start();
            }
            case SUSPEND_NODE -> suspend(List.of(node.pid()), millis);
            case SUSPEND_BROKER -> suspend(List.of(broker.pid()), millis);
            case SUSPEND_POSTGRES -> suspend(postgresPids(), millis);
            case STALL_BROKER, STALL_POSTGRES -> {
                StallingProxy proxy = fault == Fault.STALL_BROKER ? toBroker : toPostgres;
                proxy.stall();
                last(millis);
                proxy.resume();
            }
        }
    }

    private List<Long> postgresPids() throws IOException {
        long postmaster = Long.parseLong(Files.readAllLines(postgresHome.resolve("postgres/data/postmaster.pid"))
                .get(0));
        return Stream.concat(
                        Stream.of(postmaster),
                        ProcessHandle.of(postmaster).orElseThrow().children().map(ProcessHandle::pid))
                .toList();
    }

    private static void suspend(List<Long> pids, long millis) throws Exception {
        signal("STOP", pids);
        try {
            last(millis);
        } finally {
            signal("CONT", pids);
        }
    }

    /** The first must exist. The others are its children, which may have ended by themselves. */
    private static void signal(String signal, List<Long> pids) throws IOException, InterruptedException {
        Shell.run(
                pids.stream()
                        .map(pid -> "kill -s " + signal + " " + pid + (pid.equals(pids.get(0)) ? "" : " || true"))
                        .collect(Collectors.joining("; ")),
                Map.of());
    }

    /** The length of a fault, and not a wait for anything. */
    private static void last(long millis) throws InterruptedException {
        TimeUnit.MILLISECONDS.sleep(millis);
    }

    /** Runs SQL past the proxy, and returns the number that it selects, if any. */
    long sql(String statement) throws SQLException {
        try (Connection connection = Services.connect("LIVE", direct);
                Statement sql = connection.createStatement()) {
            return sql.execute(statement) && sql.getResultSet().next()
                    ? sql.getResultSet().getLong(1)
                    : 0;
        }
    }

    private <T extends AutoCloseable> T keep(T part) {
        started.push(part);
        return part;
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable part : started) {
            part.close();
        }
    }
}
