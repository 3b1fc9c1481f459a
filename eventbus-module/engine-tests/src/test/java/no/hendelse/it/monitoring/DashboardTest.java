package no.hendelse.it.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.it.engine.Mode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every query of the dashboard against a real Prometheus. Prometheus scrapes one bus as two nodes, so a figure from the
 * database must show once, and a figure that each node counts must show twice.
 */
@EnabledIfSystemProperty(
        named = "prometheus",
        matches = ".+",
        disabledReason = "it needs Prometheus; run it with -Dprometheus=PROGRAM")
class DashboardTest extends ShopTestBase {
    private static final int NODES = 2;
    private static final Duration USUAL_LATENCY = Duration.ofMinutes(8);
    private static final Duration SLOW_LATENCY = Duration.ofMinutes(330);
    private static final Duration ARCHIVE_LAG = Duration.ofHours(2);
    private static final Map<String, String> BRIDGES = Map.of(
            "hendelse.sandbox.bridges", "depot",
            "hendelse.sandbox.bridge.depot.url", "memory://localhost",
            "hendelse.sandbox.bridge.depot.export", "order.packed",
            "hendelse.sandbox.bridge.depot.export.to", "orders",
            "hendelse.sandbox.bridge.depot.import", "stock.counted",
            "hendelse.sandbox.bridge.depot.import.from", "stock");

    private static Prometheus prometheus;

    /** Before the databases start, since Prometheus takes five seconds to begin scraping. */
    @BeforeAll
    static void startPrometheus(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws IOException {
        prometheus = new Prometheus(System.getProperty("prometheus"), folder);
        BRIDGES.forEach(System::setProperty);
    }

    @AfterAll
    static void stopPrometheus() {
        BRIDGES.keySet().forEach(System::clearProperty);
        prometheus.close();
    }

    @Test
    void everyQueryShowsWhatHasHappenedOnTheBus() {
        start(Mode.ARTEMIS);
        prometheus.scrape(this::scrape);
        beginTheCounters();
        makeTrafficAndTrouble();

        eventually(() -> {
            Dashboard dashboard = new Dashboard(prometheus, Map.of("environment", "sandbox"));
            assertThat(dashboard.options())
                    .containsOnly(
                            entry("environment", List.of("live", "sandbox")),
                            entry("job", List.of("shop")),
                            entry(
                                    "subscriber",
                                    List.of("archive", "bridge.depot", "carrier", "ledger", "mailer", "search")));
            Map<String, Map<String, Double>> panels = dashboard.panels();
            panels.forEach((title, series) -> assertThat(series).as(title).isNotEmpty());
            assertWaitingWork(panels);
            assertConnections(panels);
            assertRatesAndLatency(panels);
            assertThat(panels).as("panels that nothing has checked").isEmpty();
        });
        eventually(this::assertTheVariablesNarrowThePanels);
    }

    /** A rate sees only what is counted after a series' first scrape. */
    private void beginTheCounters() {
        fire(1, "first", Shop.Paid::new);
        fire(1, "first", Shop.MailDue::new);
        eventually(() -> assertThat(prometheus.instant("hendelse_attempts_total{outcome='delivered'}"))
                .hasSize(2 * NODES));
    }

    private void makeTrafficAndTrouble() {
        deliverToLedger(90, Shop.Paid::new, USUAL_LATENCY);
        deliverToLedger(10, Shop.Paid::new, SLOW_LATENCY);

        fire(15, "known", Shop.MailDue::new);
        fire(3, "unknown", Shop.MailDue::new);
        fire(2, "full", Shop.MailDue::new);
        // Held behind the dead letter with the same key.
        fire(1, "unknown", Shop.MailDue::new);

        pause("archive");
        fire(1, "order", Shop.Packed::new);
        age("archive", 1, ARCHIVE_LAG);

        byte[] event = """
                {"specversion": "1.0", "source": "/stock", "id": "1", "type": "stock.counted", "data": {"pieces": 1}}""".getBytes(UTF_8);
        MemoryTransport.READS.add(Collections.nCopies(20, new Incoming("stock", null, Map.of(), event)));

        // With no tick there is no heartbeat, so this decides which subscriptions have a running node.
        sql("""
                update eventbus.subscriptions
                set seen_at = now() + case subscriber when 'archive' then interval '-1 hour' else interval '1 hour' end""");
    }

    /** Each of these three methods removes the panels that it checks. */
    private static void assertWaitingWork(Map<String, Map<String, Double>> panels) {
        assertThat(panels.remove("Dead letters")).containsOnly(entry("", 3.0));
        assertThat(panels.remove("Paused")).containsOnly(entry("", 1.0));
        assertThat(panels.remove("Open breakers")).containsOnly(entry("", 1.0));
        assertThat(panels.remove("Stuck deliveries"))
                .containsOnly(
                        entry("dead mailer mail.due", 3.0),
                        entry("failing mailer mail.due", 2.0),
                        entry("held mailer mail.due", 1.0),
                        entry("failing carrier order.packed", 1.0));
        assertThat(panels.remove("Stopped subscribers"))
                .containsOnlyKeys(
                        "paused archive",
                        "breaker open carrier",
                        "throttled search",
                        "no node handles a topic archive");
        assertThat(panels.remove("Backlog"))
                .contains(entry("mailer", 3.0), entry("archive", 1.0), entry("ledger", 0.0));
        assertThat(panels.remove("Dead letters by subscriber")).contains(entry("mailer", 3.0), entry("ledger", 0.0));
        assertNear(panels, "Oldest pending", "", ARCHIVE_LAG);
        assertNear(panels, "Age of the backlog", "archive", ARCHIVE_LAG);
        assertThat(panels.remove("Waiting at bridges"))
                .containsOnly(entry("depot export", 1.0), entry("depot import", (double) MemoryTransport.LAG));
    }

    private static void assertConnections(Map<String, Map<String, Double>> panels) {
        assertThat(panels.remove("Silent nodes")).containsOnly(entry("", 1.0));
        assertThat(panels.remove("Database")).containsOnly(entry("", 1.0));
        assertThat(panels.remove("Broker")).containsOnly(entry("", 1.0));
        assertThat(panels.remove("Bridges")).containsOnly(entry("", 0.0));
        assertThat(panels.remove("Bridge connections"))
                .containsOnly(entry("depot export", 0.0), entry("depot import", 1.0));
        assertThat(panels.remove("Node connections"))
                .isEqualTo(Map.of("a database", 1.0, "a broker", 1.0, "b database", 1.0, "b broker", 1.0));
    }

    private static void assertRatesAndLatency(Map<String, Map<String, Double>> panels) {
        assertRate(panels, "Deliveries per second", "ledger", NODES * 100);
        assertRate(panels, "Failures per second", "mailer", NODES * 5);
        assertRate(panels, "Incoming messages per second", "depot repeated", 19);
        assertThat(panels.remove("Share of attempts that fail").get("mailer"))
                .isCloseTo(5.0 / 20, withinPercentage(10));
        assertNear(panels, "Latency, p50", "ledger", USUAL_LATENCY);
        assertNear(panels, "Latency, p99", "ledger", SLOW_LATENCY);
    }

    /** Prometheus spreads a bucket's deliveries evenly, and the known latencies lie near where that puts the two quantiles. */
    private static void assertNear(
            Map<String, Map<String, Double>> panels, String title, String series, Duration expected) {
        assertThat(panels.remove(title).get(series))
                .as(title)
                .isCloseTo((double) expected.toSeconds(), withinPercentage(5));
    }

    /** Prometheus extrapolates a rate beyond the samples. The margin still tells one node from two. */
    private static void assertRate(Map<String, Map<String, Double>> panels, String title, String series, int count) {
        assertThat(panels.remove(title).get(series))
                .as(title)
                .isCloseTo((double) count / Dashboard.RATE_INTERVAL.toSeconds(), withinPercentage(20));
    }

    private void assertTheVariablesNarrowThePanels() {
        assertThat(new Dashboard(prometheus, Map.of("environment", "live")).panels())
                .containsEntry("Dead letters", Map.of("", 0.0))
                .containsEntry("Stopped subscribers", Map.of())
                .containsEntry("Deliveries per second", Map.of())
                .containsEntry("Latency, p99", Map.of())
                .containsEntry("Bridges", Map.of());
        Map<String, Map<String, Double>> ofLedger =
                new Dashboard(prometheus, Map.of("environment", "sandbox", "subscriber", "ledger")).panels();
        assertThat(ofLedger).containsEntry("Dead letters", Map.of("", 0.0)).containsEntry("Paused", Map.of("", 0.0));
        assertThat(ofLedger.values().stream().flatMap(series -> series.keySet().stream()))
                .contains("ledger")
                .noneMatch(series -> series.matches(".*(mailer|archive|carrier|search).*"));
    }
}
