package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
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
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;

/** The booking application with a bridge by settings alone: one that works, and one for each other client, whose broker is away. */
@EnabledIfSystemProperty(
        named = "soak",
        matches = "true",
        disabledReason = "it starts a server of its own; run it with -Dsoak=true")
class BridgeIT {
    private static final List<String> AWAY = List.of("kafka", "amqp", "nats", "redis");
    private static final String SECRET = "never-shown";

    private final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));

    @Test
    void eventsGoBothWaysAndOperatorsSeeEachBridge() throws Exception {
        try (Home home = new Home(Checkout.scratch("bridge-services"));
                Services services = Services.start(home, settings)) {
            services.artemis()
                    .server()
                    .createQueue(QueueConfiguration.of("hendelse.out")
                            .setRoutingType(RoutingType.MULTICAST)
                            .setAutoCreateAddress(true));
            services.artemis()
                    .server()
                    .createQueue(QueueConfiguration.of("hendelse.in")
                            .setRoutingType(RoutingType.ANYCAST)
                            .setAutoCreateAddress(true));
            Path folder = Checkout.scratch("bridge");
            try (Run run = new Run(withBridges(folder)).awaitReady();
                    JMSContext jms = new ActiveMQConnectionFactory(settings.require("BROKER_URL"))
                            .createContext(settings.require("BROKER_USER"), settings.require("BROKER_PASSWORD"))) {
                Client sandbox = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
                assertThat(Tour.take(folder, settings.port())).contains("\"kind\":\"capture\"");
                String sent = jms.createConsumer(jms.createQueue("hendelse.out::hendelse.out"))
                        .receiveBody(String.class, 30_000);
                assertThat(Json.MAPPER.readTree(sent).at("/data/amount/minor").asLong())
                        .isEqualTo(45_000);

                jms.createProducer()
                        .send(jms.createQueue("hendelse.in"), "<b>no JSON</b>")
                        .send(jms.createQueue("hendelse.in"), """
                        {"specversion": "1.0", "source": "/identity", "id": "1", "type": "user.signed_up",
                         "data": {"userId": "u-1", "email": "citizen@example.com"}}""");
                await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
                    assertThat(sandbox.get("/api/notifications?recipient=citizen@example.com")
                                    .items())
                            .hasSize(1);
                    assertShown(sandbox);
                });
                assertThat(run.output() + Files.readString(folder.resolve("logs/messages.log")))
                        .contains("The export of the bridge kafka in sandbox is failing")
                        .doesNotContain(SECRET);
            }
        }
    }

    private Map<String, String> withBridges(Path folder) {
        settings.put("HOME", folder.toString());
        settings.put("SANDBOX_BRIDGES", "jms," + String.join(",", AWAY));
        String login = settings.require("BROKER_USER") + ":" + settings.require("BROKER_PASSWORD");
        Map.of(
                        "URL",
                        settings.require("BROKER_URL").replace("tcp://", "artemis://" + login + "@"),
                        "EXPORT",
                        "payment.captured",
                        "EXPORT_TO",
                        "hendelse.out",
                        "IMPORT",
                        "user.*",
                        "IMPORT_FROM",
                        "hendelse.in")
                .forEach((name, value) -> settings.put("SANDBOX_BRIDGE_JMS_" + name, value));
        for (String scheme : AWAY) {
            Map.of(
                            "URL",
                            scheme + "://me:" + SECRET + "@127.0.0.1:" + Ports.pick(),
                            "EXPORT",
                            "payment.captured",
                            "EXPORT_TO",
                            "shop.{topic}")
                    .forEach((name, value) ->
                            settings.put("SANDBOX_BRIDGE_" + scheme.toUpperCase(Locale.ROOT) + "_" + name, value));
        }
        return settings.variables();
    }

    private void assertShown(Client sandbox) throws Exception {
        Document overview = new Browser(settings.url(), SSLContext.getDefault())
                .logIn("/platform/event-bus?env=sandbox", settings.require("ADMIN_PASSWORD"));
        assertThat(overview.select("#bridges .state").eachText())
                .containsExactly("connected", "connected", "away", "away", "away", "away");
        assertThat(overview.select("#bridges").text()).contains("1 imported, 0 repeated, 0 passed over, 1 unreadable");
        assertThat(overview.select(".troubles").text())
                .contains("The bridge nats cannot export", "bridge.jms has 1 dead letter");
        assertThat(overview.html()).doesNotContain(SECRET, settings.require("BROKER_PASSWORD"));
        assertThat(sandbox.get("/api/bus/bridges").items())
                .map(bridge -> bridge.path("name").asString() + " " + bridge.at("/exports/lag"))
                .containsExactly("jms 0", "kafka 1", "amqp 1", "nats 1", "redis 1");
        String metrics = sandbox.get("/metrics").body();
        assertThat(Pattern.compile("hendelse_bridge\\w+")
                        .matcher(Files.readString(Checkout.ROOT.resolve("docs/alerts.yml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).contains("\n" + name.group() + "{"));
        assertThat(metrics)
                .contains("hendelse_bridge_up{bridge=\"redis\",direction=\"export\",environment=\"sandbox\"} 0.0")
                .contains(
                        "hendelse_bridge_messages_total{bridge=\"jms\",environment=\"sandbox\",outcome=\"imported\"} 1.0");
        JsonNode health = sandbox.get("/health/ready").json();
        assertThat(health.path("status").asString()).isEqualTo("UP");
        assertThat(health.toString()).contains("\"sandbox-bridge-amqp\":\"DOWN\"", "\"sandbox-bridge-jms\":\"UP\"");
        JsonNode api = sandbox.get("/api/bus/asyncapi").json();
        assertThat(api.at("/channels/bridge.kafka.export.payment.captured/address")
                        .asString())
                .isEqualTo("shop.payment.captured");
        assertThat(api.findValuesAsString("$ref"))
                .allMatch(target -> !api.at(target.substring(1)).isMissingNode());
    }
}
