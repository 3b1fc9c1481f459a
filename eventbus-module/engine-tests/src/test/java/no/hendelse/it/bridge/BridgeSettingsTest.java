package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.internal.bridge.BridgeSettings;
import no.hendelse.bus.internal.catalog.Catalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the start makes of a bridge's settings. Nothing here connects. */
class BridgeSettingsTest {
    private final Catalog catalog =
            new Catalog(List.of(Shop.Placed.class, Shop.Moved.class), List.of(), type -> type, true);

    @BeforeEach
    void setAWorkingBridge() {
        System.setProperty("hendelse.sandbox.datasource", "SANDBOX");
        BridgeTestBase.set(
                "live", "main", "url", "kafka://localhost", "export", "order.*", "export.to", "shop.{topic}");
    }

    @AfterEach
    void clearSettings() {
        System.getProperties().keySet().removeIf(name -> name.toString().matches("hendelse\\.\\w+\\.bridge.*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            url           | localhost:9092                      | URL must be a URL such as
            url           | amqp://me:hunter/2@localhost        | URL must be a URL such as
            url           | amqp://me:12?hunter@localhost       | URL must be a URL such as
            url           | amqp://me:hunter%2@localhost        | URL must be a URL such as
            url           | kafka://localhost:99999             | URL must be a URL such as
            url           | pulsar://me:hunter2@localhost       | URL begins with pulsar://, and the WAR has no client
            url           | kafka://localhost?acks=1            | URL is not valid: acks must stay all
            url           | kafka://localhost?linger.ms=soon    | URL is not valid: Invalid value soon
            url           | redis://localhost?colour=red        | URL is not valid: Jedis has no property colour
            url           | redis://localhost,localhost:1       | URL is not valid: it must name one server
            export        | order.plaecd                        | EXPORT is not valid: 'order.plaecd' matches none of the topics
            export.to     | ' '                                 | EXPORT and HENDELSE_LIVE_BRIDGE_MAIN_EXPORT_TO go together
            export.to     | shop.{type}                         | EXPORT_TO may have {topic}
            import        | order.placed                        | IMPORT has 'order.placed', which is no topic with @EventTopic(external = true)
            import        | stock.*                             | IMPORT and HENDELSE_LIVE_BRIDGE_MAIN_IMPORT_FROM go together
            personal.data | yes please                          | PERSONAL_DATA is 'yes please'
            channel       | public                              | CHANNEL is not valid: no @Channel has that name
            ca.file       | ca.pem                              | CA_FILE is set, and the URL asks for no TLS
            """)
    void aBadValueIsRefusedByNameAndWithNoSecret(String setting, String value, String complaint) {
        BridgeTestBase.set("live", "main", setting, value);

        assertThatThrownBy(() -> BridgeSettings.readAll(catalog))
                .hasMessageStartingWith("HENDELSE_LIVE_BRIDGE_MAIN_" + complaint)
                .message()
                .doesNotContain("hunter");
    }

    @Test
    void aUrlIsReadAsPeopleTypeIt() {
        System.setProperty("hendelse.live.bridges", " MAIN, ");
        System.setProperty(
                "hendelse.live.bridge.main.url",
                " KAFKA+SSL://me:p@ss+%2F@One, two:9093/?client.rack=a b&linger.ms=1 ");

        BrokerUrl url = BridgeSettings.readAll(catalog).get(0).url();
        assertThat(url).hasToString("kafkas://one:9092,two:9093");
        assertThat(url.password()).contains("p@ss+/");
        assertThat(url.properties()).isEqualTo(Map.of("client.rack", "a b", "linger.ms", "1"));
    }

    @Test
    void liveAndSandboxCannotShareADestination() {
        BridgeTestBase.set(
                "sandbox",
                "other",
                "url",
                "kafka://elsewhere,127.0.0.1:9092",
                "import",
                "stock.*",
                "import.from",
                "a, shop.order.placed");
        assertThatThrownBy(() -> BridgeSettings.readAll(catalog))
                .hasMessageStartingWith(
                        "HENDELSE_SANDBOX_BRIDGE_OTHER_URL leads to a destination of the bridge main in live: shop.order.placed at localhost:9092");

        BridgeTestBase.set("sandbox", "other", "import.from", "test.order.placed");
        assertThat(BridgeSettings.readAll(catalog)).hasSize(2);
    }
}
