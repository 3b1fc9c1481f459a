package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import no.hendelse.it.engine.Stack;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.awaitility.Awaitility;

/** A {@link Service} with one bridge for each broker. Its log is below {@code target/crash}. */
final class Peer implements AutoCloseable {
    static final String FLAWLESS = "0 lost, 0 doubled, 0 out of order";

    private static final String FINDINGS = """
            select (%d - count(distinct n)) || ' lost, ' || count(*) - count(distinct n) || ' doubled, '
                   || count(*) filter (where n < before) || ' out of order'
            from (select n, lag(n) over (partition by key order by seq) as before from effects where who = '%s') e""";

    private final String direction;
    private final List<String> schemes;
    private final Path folder;
    private final Settings settings = new Settings(Stack.SETTINGS.variables());
    private final List<String> options = new ArrayList<>();
    private Process process;

    /** @param connections by each broker's scheme, its bridge's {@code url} and any login */
    static Peer sender(String place, Map<String, Map<String, String>> connections) throws Exception {
        return new Peer(place, "export", "export.to", connections);
    }

    static Peer receiver(String place, Map<String, Map<String, String>> connections) throws Exception {
        return new Peer(place, "import", "import.from", connections);
    }

    private Peer(String place, String direction, String destination, Map<String, Map<String, String>> connections)
            throws Exception {
        this.direction = direction;
        this.schemes = List.copyOf(connections.keySet());
        this.folder = Files.createDirectories(Path.of("target/crash", place, direction));
        Stack.SERVICES.postgres().provide(place + "_" + direction, "LIVE", settings);
        settings.put("BROKER_URL", "none");
        options.add("-Dstack.is.given=true");
        options.add("-DCoordinatorEnvironmentBean.transactionStatusManagerEnable=false");
        options.add("-Dhendelse.live.bridges=" + String.join(",", schemes));
        connections.forEach((scheme, connection) -> {
            String bridge = "-Dhendelse.live.bridge." + scheme + ".";
            connection.forEach(
                    (name, value) -> options.add(bridge + name + "=" + (name.equals("url") ? url(value) : value)));
            options.add(bridge + direction + "=" + scheme);
            options.add(bridge + destination + "=" + place);
        });
        start();
    }

    /** {@code -Dbridge.early=export} or {@code import} puts {@link EarlyTransport} around that direction's own. */
    private String url(String real) {
        return direction.equals(System.getProperty("bridge.early"))
                ? real.replaceFirst("(\\w+)://(.+)", "early://$2/$1")
                : real;
    }

    void start() throws IOException {
        String[] sendsTo = direction.equals("export") ? schemes.toArray(String[]::new) : new String[0];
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
        await("select count(distinct who) = " + schemes.size() + " from effects where n = " + n);
    }

    /** Returns when each key's last event has come over each broker. An earlier one that is missing then is lost. */
    void awaitLastOf(int total) {
        await("select count(distinct (who, n)) = " + Service.KEYS * schemes.size() + " from effects where n >= "
                + (total - Service.KEYS));
    }

    /** What has gone wrong with the events over this broker, or else {@link #FLAWLESS}. */
    String findings(String scheme, int total) throws SQLException {
        return query(FINDINGS.formatted(total, scheme));
    }

    String repeats() throws SQLException {
        return query(
                "select string_agg(subscriber || ' ' || repeated, ', ' order by subscriber) from eventbus.bridges");
    }

    /** Empty if no attempt was used. */
    String failedAttempts() throws SQLException {
        return query("select coalesce(string_agg(distinct error, '; '), '') from eventbus.failed_attempts");
    }

    void await(String condition) {
        Awaitility.await(direction + ": " + condition)
                .pollInterval(Duration.ofMillis(100))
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
