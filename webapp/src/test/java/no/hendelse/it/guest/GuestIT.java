package no.hendelse.it.guest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSContext;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.support.Migrations;
import no.hendelse.it.guest.ported.Cargo;
import no.hendelse.it.servers.OtherContainer;
import no.hendelse.it.servers.OtherServer;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.TestServer;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSContext;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.awaitility.core.ThrowingRunnable;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.postgresql.ds.PGSimpleDataSource;

/** The library, with its console, its metrics and a bridge, in a WAR that is someone else's. It runs on each server. */
@ExtendWith(ArquillianExtension.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public class GuestIT {
    private static final String ROOT = TestServer.settings().url() + "/guest";
    private static final String OPERATOR = "hendelse-operator";
    private static final String ROADS = "hendelse.guest.roads";
    private static final String DELAYS = "hendelse.guest.delays";
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();

    @ArquillianResource
    Deployer deployer;

    @Deployment(name = "guest", managed = false, testable = false)
    public static WebArchive war() {
        Settings settings = TestServer.settings();
        return host("guest", """
                hendelse.live.bridges=roads
                hendelse.live.bridge.roads.url=%s
                hendelse.live.bridge.roads.user=%s
                hendelse.live.bridge.roads.password=%s
                hendelse.live.bridge.roads.import=road.closed
                hendelse.live.bridge.roads.import.from=%s
                hendelse.live.bridge.roads.export=bus.delayed
                hendelse.live.bridge.roads.export.to=%s
                """.formatted(
                                settings.require("BROKER_URL").replace("tcp://", "artemis://"),
                                settings.require("BROKER_USER"),
                                settings.require("BROKER_PASSWORD"),
                                ROADS,
                                DELAYS))
                .addPackage(Cargo.class.getPackage())
                .addAsManifestResource(
                        OtherServer.fromTheDocs("from-jms.md", "application-bnd"), "ibm-application-bnd.xml")
                .addAsWebInfResource(OtherServer.fromTheDocs("from-jms.md", "payara-web-app"), "payara-web.xml");
    }

    @Deployment(name = "bare", managed = false, testable = false)
    public static WebArchive withNoDescriptor() {
        return host(OtherContainer.UNDESCRIBED, "");
    }

    @Deployment(name = "half", managed = false, testable = false)
    public static WebArchive withNoChoiceOfJson() {
        return host(OtherContainer.UNDESCRIBED + "-json", "")
                .addAsWebInfResource(
                        OtherServer.fromTheDocs("jboss-deployment-structure"), "jboss-deployment-structure.xml");
    }

    @Deployment(name = "unloadable", managed = false, testable = false)
    public static WebArchive withASubscriberThatCdiSkips() {
        return host("unloadable", "").addClass(Unloadable.class);
    }

    private static WebArchive host(String name, String properties) {
        return BusArchive.withConsole(name, "hendelse.datasource=jdbc/live\n" + properties)
                .addClass(Host.class);
    }

    private static HttpResponse<String> call(String path, String user, String body) throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(ROOT).resolve(path.startsWith("/guest") ? path : "/guest" + path));
        if (user != null) {
            request.header(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":x").getBytes(UTF_8)));
        }
        if (body != null) {
            request.header(
                            "Content-Type",
                            body.startsWith("{") ? "application/json" : "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(body));
        }
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static Document page(String path) throws Exception {
        HttpResponse<String> page = call(path, OPERATOR, null);
        assertThat(page.statusCode()).as("%s: %s", path, page.body()).isEqualTo(200);
        return Jsoup.parse(page.body());
    }

    private static HttpResponse<String> confirm(Document preview) throws Exception {
        FormElement form = preview.expectForm("#confirm");
        form.expectFirst("[name=reason]").val("a test");
        return call(
                form.attr("action"),
                OPERATOR,
                form.formData().stream()
                        .map(field -> field.key() + "=" + URLEncoder.encode(field.value(), UTF_8))
                        .collect(Collectors.joining("&")));
    }

    private static JMSContext broker() {
        Settings settings = TestServer.settings();
        return new ActiveMQConnectionFactory(settings.require("BROKER_URL"))
                .createContext(settings.require("BROKER_USER"), settings.require("BROKER_PASSWORD"));
    }

    private static void createQueues() throws ActiveMQException {
        try (JMSContext jms = broker()) {
            ClientSession session = ((ActiveMQSession) ((ActiveMQJMSContext) jms).getSession()).getCoreSession();
            for (String name : List.of(ROADS, DELAYS)) {
                session.createQueue(QueueConfiguration.of(name)
                        .setRoutingType(RoutingType.MULTICAST)
                        .setAutoCreateAddress(true));
            }
        }
    }

    private static List<String> sql(String statement) throws SQLException {
        try (Connection connection = Services.connect("LIVE", TestServer.settings());
                Statement sql = connection.createStatement()) {
            List<String> lines = new ArrayList<>();
            if (sql.execute(statement)) {
                for (ResultSet rows = sql.getResultSet(); rows.next(); ) {
                    lines.add(rows.getString(1));
                }
            }
            return lines;
        }
    }

    /** A delivery for {@code charges}, which the guest has renamed. */
    private static void leaveWorkOfAnEarlierBuild() throws SQLException {
        PGSimpleDataSource live = new PGSimpleDataSource();
        live.setUrl(TestServer.settings().require("LIVE_DB_URL"));
        live.setUser(TestServer.settings().require("LIVE_DB_USER"));
        live.setPassword(TestServer.settings().require("LIVE_DB_PASSWORD"));
        Migrations.apply(live, "eventbus");
        sql("""
                create table cargo_books (n serial, line text);
                insert into eventbus.subscribers (name, kind, order_per_topic, seen_at) values ('charges', 'declared', false, now());
                insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, is_job)
                values ('evt_live_old', 'cargo.handled', 1, 'old', 'evt_live_old', '{"cargo":"old","by":"Anna"}', false);
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at)
                select nextval('eventbus.positions'), 'charges', seq, topic, key, now() from eventbus.outbox_events where id = 'evt_live_old'""");
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60)).untilAsserted(assertion);
    }

    @Test
    @Order(1)
    public void theHostsOwnRestStaysOpenAndOnJsonb() throws Exception {
        createQueues();
        leaveWorkOfAnEarlierBuild();
        deployer.deploy("guest");

        assertThat(call("/api/bus/driver", null, null).body()).isEqualTo("{\"name\":\"Anna\"}");
    }

    @Test
    @Order(2)
    public void theApiAndTheMetricsAskForTheHostsLoginBelowItsApplicationPath() throws Exception {
        for (String path : List.of("/api/api/bus/subscribers", "/api/api/bus/metrics")) {
            HttpResponse<String> anonymous = call(path, null, null);
            assertThat(anonymous.statusCode()).isEqualTo(401);
            assertThat(anonymous.headers().firstValue("WWW-Authenticate")).hasValue("Basic realm=\"host\"");
            assertThat(anonymous.body()).doesNotContain("departures");
            assertThat(call(path, "stranger", null).statusCode()).isEqualTo(403);
            assertThat(call(path, "hendelse-viewer", null).body()).contains("departures");
        }
    }

    @Test
    @Order(3)
    public void everyPageOpensAndAnEventShowsItsContextMaskedUntilItIsRevealed() throws Exception {
        call("/api/bus/left", null, "");
        eventually(() -> assertThat(call("/api/bus/departures", null, null).body())
                .isEqualTo("[2027-07-01T00:30+02:00[Europe/Oslo]]"));

        Document overview = page("/platform/event-bus");
        assertThat(call(overview.expectFirst("link[rel=stylesheet]").attr("href"), OPERATOR, null)
                        .body())
                .contains(".card");
        assertThat(overview.select("nav a"))
                .hasSizeGreaterThan(8)
                .allSatisfy(
                        tab -> assertThat(page(tab.attr("href")).select("h1")).isNotEmpty());
        Document event = page(page("/platform/event-bus/events?tenantId=north&topic=bus.left")
                .expectFirst("a[href*='event?']")
                .attr("href"));
        assertThat(event.expectFirst("#context").text())
                .contains("north", "***")
                .doesNotContain("Anna");
        assertThat(confirm(page(event.expectFirst("#reveal").attr("href"))).body())
                .contains("Anna Berg");
    }

    @Test
    @Order(4)
    public void aReadModelIsRebuiltFromTheConsoleAndFromTheApiOnceForEachWord() throws Exception {
        Document preview = page(page("/platform/event-bus/subscribers")
                .expectFirst("#rebuild-departures")
                .attr("href"));
        assertThat(preview.expectFirst("#confirm h1").text()).isEqualTo("Rebuild departures from 1 event?");

        confirm(preview);
        confirm(preview);

        eventually(() -> assertThat(page("/platform/event-bus/rebuilds").select(".run"))
                .singleElement()
                .matches(run -> run.hasClass("completed")));
        assertThat(call("/api/bus/departures", null, null).body())
                .endsWith("] again]")
                .doesNotContain(",");
        assertThat(call("/api/api/bus/rebuilds", OPERATOR, "{\"subscriber\": \" Departures\", \"reason\": \"a test\"}")
                        .statusCode())
                .isEqualTo(202);
        assertThat(call("/api/api/bus/rebuilds", OPERATOR, "{\"subscriber\": \"garage\", \"dryRun\": true}")
                        .body())
                .contains("does not implement Rebuildable");
    }

    @Test
    @Order(5)
    public void aMessageComesInOverTheBridgeAndItsHandlersEventGoesOut() throws Exception {
        try (JMSContext jms = broker()) {
            jms.createProducer().send(jms.createTopic(ROADS), """
                    {"specversion": "1.0", "source": "/roads", "id": "1", "type": "road.closed",
                     "data": {"road": "E18", "line": "31"}}""");

            assertThat(jms.createConsumer(jms.createQueue(DELAYS + "::" + DELAYS))
                            .receiveBody(String.class, 60_000))
                    .contains("\"type\":\"bus.delayed\"", "\"data\":{\"line\":\"31\",\"minutes\":10}");
        }
        eventually(() -> assertThat(
                        page("/platform/event-bus").select("#bridges .state").eachText())
                .containsExactly("connected", "connected"));
    }

    @Test
    @Order(6)
    public void aRenamedStatelessSubscriberRunsAsItsRoleInTheDeliverysTransaction() throws Exception {
        for (String cargo : List.of("tardy", "lost", "wet")) {
            assertThat(call("/api/cargo/" + cargo, null, "").statusCode()).isEqualTo(204);
        }

        assertThat(call("/api/cargo/dead/fees", null, null).body().lines())
                .containsExactly(
                        "java.lang.IllegalStateException: The cargo is wet", "A *** has lost it in clerksOnly");
        assertThat(sql("select line from cargo_books"))
                .containsExactlyInAnyOrder("old in attempt 1", "old reported", "tardy in attempt 2", "tardy reported");
        assertThat(sql("select key from eventbus.outbox_events where topic = 'cargo.inspected'"))
                .containsExactlyInAnyOrder("old", "tardy");
    }

    @Test
    @Order(7)
    public void aHandlerThatIsRefusedByABeanDiesWithTheRule() throws Exception {
        call("/api/cargo/claimed", "clerk", "");

        assertThat(call("/api/cargo/dead/claims", null, null).body()).contains("A handler has no caller", "@RunAs");
    }

    @Test
    @Order(8)
    public void theStartHasNamedTheDataSourceAndItsDatabase() throws Exception {
        assertThat(TestServer.readLog())
                .containsPattern(
                        "Hendelse keeps its live events in jdbc/live, which is the database live at 127.0.0.1:\\d+");
    }

    @Test
    @Order(9)
    public void aHandlerThatTimesOutLeavesNoDeadConnectionAndItsOpenBreakerShows() throws Exception {
        call("/api/bus/stalled", null, "");
        eventually(() -> assertThat(page("/platform/event-bus").text()).contains("The breaker of garage is open"));
        assertThat(page("/platform/event-bus/deliveries?subscriber=garage").text())
                .contains("Its subscriber is stopped by its breaker");

        call("/api/bus/towed", null, "");

        eventually(() -> assertThat(threads()).doesNotContain("Host$Garage.on"));
        assertThat(call("/api/bus/pool", null, null).body()).isEqualTo("alive: 20");
        assertThat(call("/api/api/bus/metrics", OPERATOR, null).body())
                .contains("hendelse_subscriber_breaker_open{environment=\"live\",subscriber=\"garage\"} 1");

        // The thread that was left behind is now among those that deliver.
        call("/api/bus/left", null, "");
        eventually(
                () -> assertThat(call("/api/bus/departures", null, null).body()).contains("] again, "));
    }

    @Test
    @Order(10)
    public void noThreadOutlivesTheUndeployment() throws Exception {
        assertThat(threads()).contains("hendelse-live-relay");

        deployer.undeploy("guest");

        eventually(() ->
                assertThat(threads()).doesNotContain("\"hendelse-", "no.hendelse.", "org.apache.activemq", "io.netty"));
    }

    @Test
    @Order(11)
    @EnabledIfSystemProperty(named = "server", matches = "wildfly|payara")
    public void withoutItsDescriptorTheDeploymentFailsAndNamesIt() throws IOException {
        assertThatThrownBy(() -> deployer.deploy("bare")).isNotNull();

        assertThat(TestServer.readLog())
                .contains(
                        "Hendelse needs its own jackson-annotations",
                        "jboss-deployment-structure.xml",
                        "payara-web.xml");
    }

    @Test
    @Order(12)
    @EnabledIfSystemProperty(named = "server", matches = "wildfly")
    public void aSwitchToJacksonThatTheHostHasNotAskedForFailsTheDeployment() throws IOException {
        assertThatThrownBy(() -> deployer.deploy("half")).isNotNull();

        assertThat(TestServer.readLog()).contains("Add the context-param resteasy.preferJacksonOverJsonB");
    }

    @Test
    @Order(13)
    @DisabledIfSystemProperty(named = "server", matches = "wildfly|payara")
    public void aSubscriberThatUsesAMissingTypeFailsTheDeployment() throws IOException {
        assertThatThrownBy(() -> deployer.deploy("unloadable")).isNotNull();

        assertThat(TestServer.readLog())
                .contains("Unloadable would get no events, since it uses a type that this server lacks");
    }

    /** Those of Arquillian's server, which is a process of this test's. Empty if it has ended with its WAR, as Payara Micro does. */
    private static String threads() throws Exception {
        Optional<ProcessHandle> server = ProcessHandle.current()
                .descendants()
                .filter(process -> process.info()
                        .commandLine()
                        .orElse("")
                        .matches(".*java .*(jboss-modules|payara-micro|ws-server.jar it$).*"))
                .findFirst();
        if (server.isEmpty()) {
            return "";
        }
        Process dump = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/jcmd",
                        String.valueOf(server.get().pid()),
                        "Thread.print")
                .start();
        return new String(dump.getInputStream().readAllBytes(), UTF_8);
    }
}
