package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import no.hendelse.bus.support.Json;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.Tour;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;

/**
 * The booking application with bridges by settings alone: one to each {@link TestBroker}, and one whose broker is away.
 * {@code -Pbrokers} adds the three brokers that must be installed.
 */
@EnabledIfSystemProperty(
        named = "soak",
        matches = "true",
        disabledReason = "it starts a server of its own; run it with -Dsoak=true")
class BridgeIT {
    private static final String SECRET = "never-shown";
    private static final String OUT = "shop-out";
    private static final String IN = "shop-in";

    private final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
    private final List<TestBroker> brokers = new ArrayList<>();

    @BeforeEach
    void startBrokers() throws Exception {
        for (String scheme : TestBroker.available()) {
            TestBroker broker = TestBroker.get(scheme);
            brokers.add(broker);
            broker.create(OUT);
            broker.create(IN);
        }
    }

    @AfterEach
    void stopBrokers() {
        brokers.forEach(TestBroker::kill);
    }

    @Test
    void eventsGoBothWaysAndOperatorsSeeEachBridge() throws Exception {
        Path folder = Checkout.scratch("bridge");
        try (Home home = new Home(Checkout.scratch("bridge-services"));
                Services unused = Services.start(home, settings);
                Run run = new Run(withBridges(folder)).awaitReady()) {
            Client sandbox = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
            assertThat(Tour.take(folder, settings.port())).contains("\"kind\":\"capture\"");
            for (TestBroker broker : brokers) {
                assertExported(broker);
                assertImported(broker, sandbox);
            }
            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertShown(sandbox));
            assertThat(run.output() + Files.readString(folder.resolve("logs/messages.log")))
                    .contains("The export of the bridge lost in sandbox is failing")
                    .doesNotContain(SECRET, TestBroker.PASSWORD);
        }
    }

    private Map<String, String> withBridges(Path folder) {
        settings.put("HOME", folder.toString());
        settings.put("SANDBOX_BRIDGES", String.join(",", TestBroker.available()) + ",lost");
        for (TestBroker broker : brokers) {
            export(broker.scheme(), broker.url(), OUT);
            Map.of("USER", TestBroker.USER, "PASSWORD", TestBroker.PASSWORD, "IMPORT", "user.*", "IMPORT_FROM", IN)
                    .forEach((name, value) -> set(broker.scheme(), name, value));
        }
        export("lost", "kafka://me:" + SECRET + "@127.0.0.1:" + Ports.pick(), "shop.{topic}");
        return settings.variables();
    }

    private void export(String bridge, String url, String destination) {
        set(bridge, "URL", url);
        set(bridge, "EXPORT", "payment.captured");
        set(bridge, "EXPORT_TO", destination);
    }

    private void set(String bridge, String name, String value) {
        settings.put("SANDBOX_BRIDGE_" + bridge.toUpperCase(Locale.ROOT) + "_" + name, value);
    }

    private static void assertExported(TestBroker broker) {
        List<TestBroker.Plain> sent = await(broker.scheme())
                .atMost(Duration.ofSeconds(30))
                .until(() -> broker.take(OUT), messages -> !messages.isEmpty());
        // On Kafka an event is in binary mode, so the body is its data.
        String amount = (broker.scheme().equals("kafka") ? "" : "/data") + "/amount/minor";
        assertThat(sent)
                .as(broker.scheme())
                .map(message -> Json.MAPPER.readTree(message.body()).at(amount).asLong())
                .containsExactly(45_000L);
    }

    private static void assertImported(TestBroker broker, Client sandbox) throws Exception {
        broker.send(IN, List.of(TestBroker.Plain.of("<b>no JSON</b>"), TestBroker.Plain.of("""
                {"specversion": "1.0", "source": "/identity", "id": "%s", "type": "user.signed_up",
                 "data": {"userId": "u-%1$s", "email": "%1$s@example.com"}}""".formatted(
                        broker.scheme()))));
        await(broker.scheme())
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(sandbox.get("/api/notifications?recipient=" + broker.scheme() + "@example.com")
                                        .items())
                                .hasSize(1));
    }

    private void assertShown(Client sandbox) throws Exception {
        Document overview = new Browser(settings.url(), SSLContext.getDefault())
                .logIn("/platform/event-bus?env=sandbox", settings.require("ADMIN_PASSWORD"));
        assertThat(String.join(" ", overview.select("#bridges .state").eachText()))
                .isEqualTo("connected connected ".repeat(brokers.size()) + "away");
        assertThat(overview.select("#bridges").text()).contains("1 imported, 0 repeated, 0 passed over, 1 unreadable");
        assertThat(overview.select(".troubles").text())
                .contains("The bridge lost cannot export", "bridge.artemis has 1 dead letter");
        assertThat(overview.html() + overview.text()).doesNotContain(SECRET, TestBroker.PASSWORD);
        assertThat(sandbox.get("/api/bus/bridges").items())
                .map(bridge -> bridge.path("name").asString() + " " + bridge.at("/exports/lag"))
                .containsExactlyElementsOf(
                        Stream.concat(TestBroker.available().stream().map(name -> name + " 0"), Stream.of("lost 1"))
                                .toList());
        String metrics = sandbox.get("/metrics").body();
        assertThat(Pattern.compile("hendelse_bridge\\w+")
                        .matcher(Files.readString(Checkout.ROOT.resolve("docs/alerts.yml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).contains("\n" + name.group() + "{"));
        assertThat(metrics)
                .contains("hendelse_bridge_up{bridge=\"lost\",direction=\"export\",environment=\"sandbox\"} 0.0");
        JsonNode health = sandbox.get("/health/ready").json();
        assertThat(health.path("status").asString()).isEqualTo("UP");
        assertThat(health.toString()).contains("\"sandbox-bridge-lost\":\"DOWN\"");
        for (String name : TestBroker.available()) {
            assertThat(health.toString()).contains("\"sandbox-bridge-" + name + "\":\"UP\"");
            assertThat(metrics)
                    .contains(
                            "hendelse_bridge_messages_total{bridge=\"%s\",environment=\"sandbox\",outcome=\"imported\"} 1.0"
                                    .formatted(name));
        }
        JsonNode api = sandbox.get("/api/bus/asyncapi").json();
        assertThat(api.at("/channels/bridge.lost.export.payment.captured/address")
                        .asString())
                .isEqualTo("shop.payment.captured");
        assertThat(api.findValuesAsString("$ref"))
                .allMatch(target -> !api.at(target.substring(1)).isMissingNode());
    }
}
