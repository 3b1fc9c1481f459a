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
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.it.servers.OtherContainer;
import no.hendelse.it.servers.OtherServer;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.TestServer;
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
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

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
                        DELAYS));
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

    private static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofSeconds(60)).untilAsserted(assertion);
    }

    @Test
    @Order(1)
    public void theHostsOwnRestStaysOpenAndOnJsonb() throws Exception {
        createQueues();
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
    @Order(7)
    public void noThreadOutlivesTheUndeployment() throws Exception {
        assertThat(threads()).contains("hendelse-live-relay");

        deployer.undeploy("guest");

        eventually(() ->
                assertThat(threads()).doesNotContain("\"hendelse-", "no.hendelse.", "org.apache.activemq", "io.netty"));
    }

    @Test
    @Order(8)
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
    @Order(9)
    @EnabledIfSystemProperty(named = "server", matches = "wildfly")
    public void aSwitchToJacksonThatTheHostHasNotAskedForFailsTheDeployment() throws IOException {
        assertThatThrownBy(() -> deployer.deploy("half")).isNotNull();

        assertThat(TestServer.readLog()).contains("Add the context-param resteasy.preferJacksonOverJsonB");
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
