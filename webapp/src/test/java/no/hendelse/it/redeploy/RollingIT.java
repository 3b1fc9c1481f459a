package no.hendelse.it.redeploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.redeploy.older.Narrow;
import no.hendelse.it.redeploy.second.Invoicing;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.TestServer;
import no.hendelse.launcher.Services;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** Builds that run side by side on one database, each a node of its own, and one that is deployed over and over. */
@ExtendWith(ArquillianExtension.class)
public class RollingIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final int REDEPLOYS = 10;

    private static final String NODE = "select hashtext(id) from eventbus.nodes order by seen_at desc";

    @ArquillianResource
    Deployer deployer;

    private final Set<String> deployed = new HashSet<>();

    private static WebArchive build(String name, Class<?>... classes) {
        return BusArchive.empty(name, "hendelse.datasource=jdbc/live")
                .addClass(Billed.class)
                .addClasses(classes);
    }

    @Deployment(name = "without", managed = false, testable = false)
    public static WebArchive without() {
        return build("without", Host.class);
    }

    @Deployment(name = "narrow", managed = false, testable = false)
    public static WebArchive narrow() {
        return build("narrow", Host.class, Narrow.class);
    }

    @Deployment(name = "wide", managed = false, testable = false)
    public static WebArchive wide() {
        return build("wide", Invoicing.class);
    }

    @Deployment(name = "busy", managed = false, testable = false)
    public static WebArchive busy() {
        return build("busy", Busy.class);
    }

    private void deploy(String name) {
        deployer.deploy(name);
        deployed.add(name);
    }

    private void undeploy(String name) {
        deployer.undeploy(name);
        deployed.remove(name);
    }

    @AfterEach
    public void leaveNothing() throws SQLException {
        List.copyOf(deployed).forEach(this::undeploy);
        sql("delete from eventbus.outbox_events; delete from eventbus.subscribers");
    }

    private static long sql(String statement) throws SQLException {
        try (Connection connection = Services.connect("LIVE", TestServer.settings());
                Statement sql = connection.createStatement()) {
            return sql.execute(statement) && sql.getResultSet().next()
                    ? sql.getResultSet().getLong(1)
                    : 0;
        }
    }

    private static org.jsoup.Connection to(String path) {
        return Jsoup.connect(TestServer.settings().url() + path).ignoreContentType(true);
    }

    private static void awaitDelivered(String subscriber, int count) {
        await().atMost(PATIENCE)
                .untilAsserted(
                        () -> assertThat(sql("select count(*) from eventbus.outbox_deliveries where subscriber = '"
                                        + subscriber + "' and state = 'delivered' and attempts = 1"))
                                .isEqualTo(count));
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    public void whatOnlyTheNewBuildHandlesReachesItWhoeverFiresAndWhoeverStartedLast() throws Exception {
        deploy("wide");
        deploy("without");
        to("/without/fire").method(org.jsoup.Connection.Method.POST).execute();
        awaitDelivered("billing", 2);
        undeploy("without");

        // Alone, the old one is sure to find the delivery that it cannot handle.
        undeploy("wide");
        deploy("narrow");
        to("/narrow/fire").method(org.jsoup.Connection.Method.POST).execute();
        awaitDelivered("billing", 3);
        deploy("wide");
        awaitDelivered("billing", 4);

        undeploy("narrow");
        deploy("narrow");
        for (int i = 0; i < 5; i++) {
            to("/narrow/fire").method(org.jsoup.Connection.Method.POST).execute();
        }
        awaitDelivered("billing", 14);
    }

    /** The server redeploys a WAR whose file has changed, which spares building it again. */
    private static void redeployBusy() throws SQLException, IOException {
        long node = sql(NODE);
        Files.setLastModifiedTime(
                Checkout.ROOT.resolve("webapp/target/liberty/wlp/usr/servers/it/dropins/busy.war"),
                FileTime.from(Instant.now()));
        await().atMost(PATIENCE).until(() -> !List.of(0L, node).contains(sql(NODE)));
    }

    private static void assertThatABackfillGoesOnAfterARedeploy() throws SQLException, IOException {
        sql("update pace set seconds = 0.05");
        to("/busy/backfill").method(org.jsoup.Connection.Method.POST).execute();
        redeployBusy();
        assertThat(sql("select count(*) from eventbus.runs where state = 'running' and not exhausted"))
                .isEqualTo(1);
        sql("update pace set seconds = 0");

        awaitDelivered("busy", 4000);
        assertThat(sql("select count(*) from (select from busy group by bill having count(*) = 2) twice"))
                .isEqualTo(2000);
    }

    @Test
    @EnabledIfSystemProperty(
            named = "soak",
            matches = "true",
            disabledReason = "it takes two minutes; run it with -Dsoak=true")
    public void redeploysUnderLoadCostNoAttemptAndLeaveNoThreadOrConnectionBehind() throws Exception {
        sql("create table busy (bill text); create table pace as select 0.05 as seconds");
        deploy("busy");
        // What other tests have left. Alone, this one has no tables before it deploys.
        sql("delete from eventbus.outbox_events; delete from busy");
        sql(
                Rows.unrelayed(
                        "select 'busy' || n, 'bill.credited', 1, n, json_build_object('bill', n::text) from generate_series(1, 2000) n"));
        List<Integer> threads = new ArrayList<>();
        List<Long> connections = new ArrayList<>();

        for (int i = 0; i < REDEPLOYS; i++) {
            long done = sql("select count(*) from busy");
            await().atMost(PATIENCE).until(() -> sql("select count(*) from busy") > done + 5);
            List<String> names = await().ignoreExceptions()
                    .until(() -> to("/busy/threads").execute().body().lines().toList(), list -> !list.isEmpty());
            assertThat(names).containsOnlyOnce("hendelse-live-relay");
            // The server sizes its own pool as it sees fit.
            threads.add(names.stream()
                    .filter(name -> !name.startsWith("Default Executor"))
                    .toList()
                    .size());
            connections.add(sql("select count(*) from pg_stat_activity where datname = 'live'"));
            redeployBusy();
        }
        assertThat(sql("select count(*) from busy")).as("still under load").isLessThan(2000);
        sql("update pace set seconds = 0");

        awaitDelivered("busy", 2000);
        assertThat(sql("select count(*) from busy")).isEqualTo(2000);
        assertThatABackfillGoesOnAfterARedeploy();
        // One left behind by each would add eight.
        assertThat(threads.get(REDEPLOYS - 1) - threads.get(1))
                .as("threads: %s", threads)
                .isLessThan(8);
        assertThat(connections.get(REDEPLOYS - 1) - connections.get(1))
                .as("connections: %s", connections)
                .isLessThan(8);
    }
}
