package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import no.hendelse.it.service.Receipts;
import no.hendelse.it.support.BusArchive;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.WaitersFirst;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A second WAR with its own server, database and broker, as docs/application/extracting-a-service.md has it. */
@WaitersFirst.MostlyWaits
@EnabledIfSystemProperty(
        named = "soak",
        matches = "true",
        disabledReason = "it starts a server of its own; run it with -Dsoak=true")
class SeparateServiceIT extends ApplicationTestBase {
    @Test
    void itReceivesACaptureOnceThoughItIsSentTwiceAndPublishesBack() throws Exception {
        Settings service = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
        Client.Reply endpoint = sandbox.post(
                "/api/bus/endpoints",
                Map.of("url", service.url() + "/webhooks/monolith", "topics", List.of("payment.captured")));
        service.put("HOME", Checkout.scratch("service").toString());
        service.put("LIVE_MONOLITH_WEBHOOK_SECRET", endpoint.text("secret"));
        service.put("MONOLITH_URL", app.settings.url());
        service.put("MONOLITH_TOKEN", app.settings.require("SANDBOX_TOKEN"));
        WebArchive war = BusArchive.withIntake("hendelse", "hendelse.datasource=jdbc/live")
                .addPackage(Receipts.class.getPackage());
        try (Run run = Run.ofAnotherWar(Checkout.withWar("service-checkout", war, "restfulWS"), service.variables())) {
            String id = approved("provider", "simulator");
            run.awaitReady();

            sandbox.post("/api/bus/endpoints/" + endpoint.text("id") + "/test", "");
            simulate(id, "captured");
            awaitQuiet();
            backfill(endpoint.text("subscriber"), "*");

            assertThat(column("/api/bus/endpoints/" + endpoint.text("id") + "/attempts", "reply"))
                    .containsExactly("{\"duplicate\":false}", "{\"duplicate\":false}", "{\"duplicate\":true}");
            eventually(() -> assertThat(column("/api/notifications?recipient=books@example.com", "body"))
                    .singleElement()
                    .asString()
                    .contains(id));
            assertThat(column("/api/bus/events?topic=message.posted", "key")).containsExactly(id);
            assertProblem(
                    new Client(service.url(), "none")
                            .webhook(
                                    "monolith",
                                    "{}",
                                    "webhook-id",
                                    "1",
                                    "webhook-timestamp",
                                    String.valueOf(Instant.now().getEpochSecond()),
                                    "webhook-signature",
                                    "v1,AAAA"),
                    400,
                    "signature");
        } finally {
            sandbox.post("/api/bus/endpoints/" + endpoint.text("id") + "/delete", Map.of("reason", "over"));
        }
    }
}
