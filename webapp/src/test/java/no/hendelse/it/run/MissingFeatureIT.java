package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.launcher.Ports;
import org.junit.jupiter.api.Test;

class MissingFeatureIT {
    @Test
    void withoutEnterpriseBeansTheDeploymentFailsAndNamesTheFeature() throws IOException {
        Path checkout =
                Checkout.withWar("missing-feature", BusArchive.empty("hendelse", "hendelse.datasource=jdbc/live"));
        Path configuration = checkout.resolve("server.xml");
        Files.writeString(
                configuration,
                Files.readString(configuration).replace("<feature>enterpriseBeansLite-4.0</feature>", ""));
        Map<String, String> variables = Map.of(
                "HENDELSE_HOME",
                checkout.resolve("home").toString(),
                "HENDELSE_PORT",
                String.valueOf(Ports.pick()),
                "HENDELSE_BROKER_URL",
                "none");

        try (Run run = Run.ofAnotherWar(checkout, variables)) {
            assertThat(run.awaitRefusal()).contains("Hendelse needs Enterprise Beans Lite", "enterpriseBeansLite-4.0");
        }
    }
}
