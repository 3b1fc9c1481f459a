package no.hendelse.it.redeploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Base64;
import no.hendelse.console.Roles;
import no.hendelse.it.redeploy.first.Billing;
import no.hendelse.it.redeploy.second.Invoicing;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.TestServer;
import no.hendelse.launcher.Services;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A host with one database, its own login and the console, through three builds of its subscriber. */
@ExtendWith(ArquillianExtension.class)
public class RedeployIT {
    @ArquillianResource
    Deployer deployer;

    private String build;

    private static WebArchive host(String name, Class<?>... subscriber) {
        return BusArchive.withConsole(name, "hendelse.datasource=jdbc/live")
                .addClasses(Host.class, Billed.class)
                .addClasses(subscriber);
    }

    @Deployment(name = "first", managed = false, testable = false)
    public static WebArchive first() {
        return host("first", Billing.class);
    }

    @Deployment(name = "second", managed = false, testable = false)
    public static WebArchive second() {
        return host("second", Invoicing.class);
    }

    @Deployment(name = "third", managed = false, testable = false)
    public static WebArchive third() {
        return host("third");
    }

    @Deployment(name = "late", managed = false, testable = false)
    public static WebArchive late() {
        return host("late", LateProducer.class);
    }

    @Test
    public void aTransactionThatOutlivesTheApplicationDoesNotCommitWithoutItsEvent() throws Exception {
        deployer.deploy("late");
        build = "late";
        try (Connection connection = Services.connect("LIVE", TestServer.settings());
                Statement sql = connection.createStatement()) {
            sql.execute("create table late (n int); select pg_advisory_lock(42)");
            post("anyone", "/late", "");
            await().until(() -> sql.executeQuery(
                            "select from pg_locks where locktype = 'advisory' and objid = 42 and not granted")
                    .next());

            undeploy();
            // The second call waits until that transaction has ended.
            sql.execute("select pg_advisory_unlock(42); select pg_advisory_lock(42)");

            boolean written = sql.executeQuery("select from late").next();
            assertThat(sql.executeQuery("select from eventbus.outbox_events where key = 'late'")
                            .next())
                    .as("the event exists")
                    .isEqualTo(written);
        }
    }

    private void deploy(String next) throws SQLException {
        undeploy();
        // As if the old build had been gone for a while.
        sql(
                "update eventbus.subscribers set seen_at = seen_at - interval '1 hour'; update eventbus.subscriptions set seen_at = seen_at - interval '1 hour'");
        deployer.deploy(next);
        build = next;
    }

    @AfterEach
    public void undeploy() {
        if (build != null) {
            deployer.undeploy(build);
            build = null;
        }
    }

    private static void sql(String statement) throws SQLException {
        try (Connection connection = Services.connect("LIVE", TestServer.settings())) {
            connection.createStatement().execute(statement);
        }
    }

    private org.jsoup.Connection as(String role, String path) {
        return Jsoup.connect(TestServer.settings().url() + "/" + build + path)
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString((role + ":any").getBytes(UTF_8)))
                .ignoreContentType(true)
                .ignoreHttpErrors(true);
    }

    private org.jsoup.Connection.Response post(String role, String path, String body) throws IOException {
        return as(role, path)
                .method(org.jsoup.Connection.Method.POST)
                .requestBody(body)
                .execute();
    }

    private JsonNode items(String path) throws IOException {
        return JsonMapper.shared()
                .readTree(as(Roles.VIEWER, path).execute().body())
                .required("items");
    }

    private void assertDeliveries(String... expected) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(items("/api/bus/deliveries?subscriber=billing")
                                .valueStream()
                                .map(delivery ->
                                        delivery.required("topic").asString().replace("bill.", "") + " "
                                                + delivery.required("state").asString()))
                        .containsExactly(expected));
    }

    @Test
    public void aBacklogSurvivesRenamesAndNewTopicsAndARemovedSubscribersIsKeptAndFlagged() throws Exception {
        deployer.deploy("first");
        build = "first";
        post("anyone", "/fire", "");
        post("anyone", "/fire", "");
        assertDeliveries("overdue delivered", "invoiced failing", "overdue held", "invoiced held");

        deploy("second");
        sql("update eventbus.outbox_deliveries set due_at = now() where state = 'failing'");
        post("anyone", "/fire", "");
        assertDeliveries(
                "overdue delivered",
                "invoiced delivered",
                "overdue dead",
                "invoiced delivered",
                "overdue dead",
                "invoiced delivered",
                "credited delivered");
        assertOnlyAnOperatorActs();
        assertThat(post(Roles.OPERATOR, "/api/bus/subscribers/billing/retire", "{\"reason\": \"no reminders\"}")
                        .body())
                .isEqualTo("{\"discarded\":2}");
        assertThat(post(Roles.OPERATOR, "/api/bus/subscribers/billing/retire", "{\"reason\": \"again\"}")
                        .body())
                .contains("nothing to retire");

        deploy("third");
        sql("delete from eventbus.outbox_events");
        post("anyone", "/fire", "");
        assertDeliveries("invoiced pending", "credited pending");
        assertThat(items("/api/bus/subscribers"))
                .anySatisfy(subscriber -> assertThat(subscriber.toString())
                        .contains("\"name\":\"billing\"", "\"removed\":true", "\"unsettled\":2"));
        Document overview = as(Roles.VIEWER, "/platform/event-bus").get();
        assertThat(overview.select(".abandoned").text()).contains("No running node has the subscriber billing");
        assertThat(overview.html()).doesNotContainIgnoringCase("sandbox");

        assertThat(post(Roles.OPERATOR, "/api/bus/subscribers/billing/retire", "{\"reason\": \"gone\"}")
                        .body())
                .isEqualTo("{\"discarded\":2}");
        assertThat(items("/api/bus/subscribers").findValuesAsString("name")).doesNotContain("billing");
    }

    private void assertOnlyAnOperatorActs() throws IOException {
        assertThat(as("stranger", "/platform/event-bus").execute().statusCode()).isEqualTo(403);
        assertThat(as("stranger", "/api/bus/topics").execute().statusCode()).isEqualTo(403);
        assertThat(as("stranger", "/platform/event-bus.jsf").execute().statusCode())
                .isEqualTo(404);
        assertThat(as(Roles.VIEWER, "/api/bus/events?reveal=true").execute().statusCode())
                .isEqualTo(403);
        assertThat(post(Roles.VIEWER, "/platform/event-bus/replay", "{\"all\": true}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(post(Roles.VIEWER, "/api/bus/subscribers/billing/retire", "{\"reason\": \"no\"}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(as(Roles.OPERATOR, "/platform/event-bus/tokens")
                        .get()
                        .expectFirst("#problem")
                        .text())
                .contains("does not take");
        assertThat(as(Roles.VIEWER, "/platform/event-bus/dead-letters")
                        .get()
                        .expectFirst(".group .excerpt")
                        .text())
                .contains("no handler for bill.overdue");
    }
}
