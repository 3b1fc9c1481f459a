package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import no.hendelse.it.engine.Stack;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.assertj.core.api.ThrowingConsumer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Sends 10,000 events over each broker, from one service's transactions to another's handler. The brokers, the sender and the
 * receiver are each killed with messages in flight. {@code -Dbridge.early=export} or {@code import} makes it fail.
 */
@EnabledIfSystemProperty(
        named = "crash",
        matches = "true",
        disabledReason = "it takes minutes; run it with -Dcrash=true")
class CrashTest {
    private static final int EVENTS = 10_000;
    private static final String FINDINGS = """
            select (%d - count(distinct n)) || ' lost, ' || count(*) - count(distinct n) || ' doubled, '
                   || count(*) filter (where n < before) || ' out of order'
            from (select n, lag(n) over (partition by key order by seq) as before from effects where who = '%s') e""";

    private final List<TestBroker> brokers =
            TestBroker.available().stream().map(TestBroker::get).toList();
    private final String place = "crash" + UUID.randomUUID().toString().substring(0, 8);

    @Test
    void nothingIsLostDoubledOrOutOfOrder() throws Exception {
        forEachBroker(broker -> broker.create(place));
        try (Peer sender = new Peer("export", "export.to");
                Peer receiver = new Peer("import", "import.from")) {
            sender.sendUpTo(2000);
            receiver.awaitEvent(1999);

            stallSending(sender, 3500);
            brokers.forEach(TestBroker::kill);
            forEachBroker(TestBroker::start);
            sender.sendUpTo(5000);
            receiver.awaitEvent(4999);

            stallSending(sender, 6000);
            sender.close();
            forEachBroker(broker -> broker.signal("CONT"));
            sender.start();
            sender.sendUpTo(7000);
            receiver.awaitEvent(6999);

            try (Connection lock = receiver.connect();
                    Statement sql = lock.createStatement()) {
                sql.execute("begin; lock eventbus.deduplication_keys");
                sender.sendUpTo(8500);
                receiver.await("select count(*) = " + brokers.size()
                        + " from pg_locks where not granted and relation = 'eventbus.deduplication_keys'::regclass");
                receiver.close();
            }
            receiver.start();
            sender.sendUpTo(EVENTS);
            receiver.await("select count(distinct (who, n)) = " + Service.KEYS * brokers.size()
                    + " from effects where n >= " + (EVENTS - Service.KEYS));

            Map<String, String> findings = new TreeMap<>();
            forEachBroker(broker ->
                    findings.put(broker.scheme(), receiver.query(FINDINGS.formatted(EVENTS, broker.scheme()))));
            System.out.println(
                    findings + ". Repeats that the receiver dropped: "
                            + receiver.query(
                                    "select string_agg(subscriber || ' ' || repeated, ', ' order by subscriber) from eventbus.bridges"));
            assertThat(findings.values()).as("%s", findings).containsOnly("0 lost, 0 doubled, 0 out of order");
            assertThat(sender.query(
                            "select coalesce(string_agg(distinct error, '; '), '') from eventbus.failed_attempts"))
                    .isEmpty();
        }
    }

    /** Freezes the brokers, and returns when each bridge waits for an acknowledgement. */
    private void stallSending(Peer sender, int total) throws Exception {
        sender.await("select count(*) = 0 from eventbus.outbox_deliveries where settled_at is null");
        forEachBroker(broker -> broker.signal("STOP"));
        sender.sendUpTo(total);
        sender.await("select max(n) = " + total + " from effects");
        sender.await("select count(distinct subscriber) = " + brokers.size()
                + " from eventbus.delivery_status where generation > 0 and position > (select max(position) - "
                + 1000 * brokers.size() + " from eventbus.event_log)"
                + " or settled_at is null and generation > 0");
    }

    private void forEachBroker(ThrowingConsumer<TestBroker> action) {
        brokers.forEach(action);
    }

    /** A {@link Service} with one bridge for each broker. */
    private final class Peer implements AutoCloseable {
        private final String direction;
        private final Settings settings = new Settings(Stack.SETTINGS.variables());
        private final List<String> options = new ArrayList<>();
        private Process process;

        Peer(String direction, String destination) throws Exception {
            this.direction = direction;
            Stack.SERVICES.postgres().provide(place + "_" + direction, "LIVE", settings);
            settings.put("BROKER_URL", "none");
            options.add("-Dstack.is.given=true");
            options.add("-DCoordinatorEnvironmentBean.transactionStatusManagerEnable=false");
            options.add("-Dhendelse.live.bridges=" + String.join(",", TestBroker.available()));
            for (TestBroker broker : brokers) {
                boolean early = direction.equals(System.getProperty("bridge.early"));
                Map.of(
                                "url",
                                early ? "early://127.0.0.1:" + broker.port + "/" + broker.scheme() : broker.url(),
                                "user",
                                TestBroker.USER,
                                "password",
                                TestBroker.PASSWORD,
                                direction,
                                broker.scheme(),
                                destination,
                                place)
                        .forEach((name, value) ->
                                options.add("-Dhendelse.live.bridge." + broker.scheme() + "." + name + "=" + value));
            }
            start();
        }

        void start() throws IOException {
            Path folder = Files.createDirectories(Path.of("target/crash", direction));
            String[] sendsTo =
                    direction.equals("export") ? TestBroker.available().toArray(String[]::new) : new String[0];
            ProcessBuilder builder = Jvm.running(Service.class, options, sendsTo)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(
                            folder.resolve("service.log").toFile()));
            builder.environment().putAll(settings.variables());
            process = builder.start();
        }

        void sendUpTo(int total) throws IOException {
            process.getOutputStream().write((total + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        }

        void awaitEvent(int n) {
            await("select count(distinct who) = " + brokers.size() + " from effects where n = " + n);
        }

        void await(String condition) {
            Awaitility.await(direction + ": " + condition)
                    .pollInterval(Duration.ofMillis(250))
                    .atMost(Duration.ofMinutes(2))
                    .ignoreExceptionsInstanceOf(SQLException.class)
                    .until(() -> "t".equals(query(condition)));
        }

        Connection connect() throws SQLException {
            return Services.connect("LIVE", settings);
        }

        String query(String statement) throws SQLException {
            try (Connection connection = connect();
                    Statement sql = connection.createStatement();
                    ResultSet row = sql.executeQuery(statement)) {
                return row.next() ? row.getString(1) : null;
            }
        }

        /** With {@code kill -9}. */
        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
        }
    }
}
