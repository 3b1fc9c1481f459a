package no.hendelse.launcher.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import no.hendelse.launcher.Refusal;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;

/**
 * A row of the benchmark: a contestant that is running, and where to ask it for a run.
 *
 * @param tidy the SQL that empties its tables after a run
 */
record Entrant(String name, String url, ProcessHandle process, Database database, String tidy) {
    /** What the processes besides the contestant's own have used is counted too. */
    Map<String, Double> run(int events, int keys, int rate, Supplier<Stream<ProcessHandle>> services)
            throws SQLException {
        Map<ProcessHandle, Duration> before = cpu(services);
        Client.Reply reply =
                new Client(url, "none", Duration.ofMinutes(10)).post("/" + events + "/" + keys + "/" + rate, "");
        if (reply.status() != 200) {
            throw new Refusal("A run of " + name + " failed. The logs are in bench/ in the home folder.");
        }
        double cpuMillis = cpu(services).entrySet().stream()
                .mapToLong(now -> now.getValue()
                        .minus(before.getOrDefault(now.getKey(), Duration.ZERO))
                        .toMillis())
                .sum();
        database.empty(tidy);
        Map<String, Double> figures = new HashMap<>(Map.of(
                "cpuSecondsPer1000", cpuMillis / reply.json().path("deliveries").asInt()));
        reply.json().forEachEntry((figure, value) -> figures.put(figure, value.doubleValue()));
        return figures;
    }

    String server() {
        return url.replaceFirst("/run/.*", "");
    }

    Map<ProcessHandle, Duration> cpu(Supplier<Stream<ProcessHandle>> services) {
        Map<ProcessHandle, Duration> used = new HashMap<>();
        Stream.concat(Stream.of(process), services.get())
                .forEach(each -> each.info().totalCpuDuration().ifPresent(time -> used.put(each, time)));
        return used;
    }

    /** One of the benchmark's databases, by the name that its settings have. */
    record Database(String name, Settings settings) {
        private static final String LOCK_NOT_AVAILABLE = "55P03";

        /** Enough for 5 minutes, since the truncation also waits for autovacuum. */
        private static final int MOST_ATTEMPTS = 3000;

        /**
         * A truncation locks one table after another, and so can deadlock with a contestant's last read. The short timeout makes
         * the truncation give way and start again, before PostgreSQL would end the contestant's statement.
         */
        void empty(String statement) throws SQLException {
            for (int attempt = 1; ; attempt++) {
                try {
                    run("set lock_timeout = '100ms'; " + statement);
                    return;
                } catch (SQLException e) {
                    if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState()) || attempt == MOST_ATTEMPTS) {
                        throw e;
                    }
                }
            }
        }

        void run(String statement) throws SQLException {
            try (Connection connection = Services.connect(name, settings);
                    Statement sql = connection.createStatement()) {
                sql.execute(statement);
            }
        }
    }
}
