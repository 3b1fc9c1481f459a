package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings that take the place of a subscriber's attributes. */
class OverridesTest extends ClusterTest {
    @AfterEach
    void forgetSettings() {
        System.getProperties().keySet().removeIf(name -> name.toString().startsWith("hendelse.subscriber."));
    }

    @Test
    void eachSettingTakesThePlaceOfItsAttribute() {
        Map.of("concurrency", " 7 ", "retries", "1S, 2s", "timeout", "90 s", "rate", "5 / S")
                .forEach((attribute, value) -> System.setProperty("hendelse.subscriber.pool." + attribute, value));
        Node node = node(Mode.POSTGRESQL_ALONE, Builds.Usual.class).start();

        Function<String, SubscriberStatus.Settings> settings = name -> Environment.SANDBOX.call(
                () -> node.get(Subscribers.class).get(name).settings());

        assertThat(settings.apply("pool"))
                .isEqualTo(new SubscriberStatus.Settings("per_key", 7, 1, "90s", "1s,2s", "5/s", 0, false));
        assertThat(settings.apply("worker").concurrency()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "concurrency, 0, from 1 to 64",
        "concurrency, many, from 1 to 64",
        "concurrency, 2, order per topic",
        "retries, soon, 'soon'",
        "timeout, 2d, at most 1d",
        "rate, 5, not a rate"
    })
    void aBadValueStopsTheStartAndIsNamed(String attribute, String value, String complaint) {
        System.setProperty("hendelse.subscriber.worker." + attribute, value);

        assertThatThrownBy(() -> node(Mode.POSTGRESQL_ALONE, Builds.PerTopic.class))
                .hasMessageContainingAll("HENDELSE_SUBSCRIBER_WORKER_" + attribute.toUpperCase(Locale.ROOT), complaint);
    }

    @Test
    void aMisspeltNameIsWarnedOf() {
        System.setProperty("hendelse.subscriber.wroker.timeout", "1s");
        // A configuration lists its names only once.
        ConfigProviderResolver.instance().releaseConfig(ConfigProvider.getConfig());

        try (Logs logs = new Logs()) {
            node(Mode.POSTGRESQL_ALONE, Builds.Usual.class);

            assertThat(logs.warnings())
                    .singleElement()
                    .asString()
                    .contains("HENDELSE_SUBSCRIBER_WROKER_TIMEOUT has no effect", "[pool, worker]");
        }
    }
}
