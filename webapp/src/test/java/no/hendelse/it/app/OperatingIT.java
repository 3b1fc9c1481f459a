package no.hendelse.it.app;

import static no.hendelse.it.app.BrokenLedger.paid;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import no.hendelse.it.support.Shell;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** The operator's API, from a failing subscriber to its cure. */
class OperatingIT extends ApplicationTestBase {
    private static final String REPLAY = "/platform/event-bus/replay";

    @BeforeEach
    void breakTheLedger() throws SQLException {
        BrokenLedger.begin();
    }

    @AfterEach
    void mendTheLedger() throws SQLException {
        BrokenLedger.mend();
    }

    @Test
    void aFailingSubscriberDiesAndIsDeliveredByTheDocumentedCurl() throws Exception {
        String stuck = paid("a");
        String other = paid("north-town");

        assertThat(app.sql("select last_value from calls")).containsExactly("6");
        assertThat(column("/api/bus/deliveries?state=dead&subscriber=ledger", "attempts"))
                .containsExactly("6");
        assertThat(state(stuck)).isEqualTo("paid");
        assertThat(entries(stuck)).isEmpty();
        assertThat(entries(other)).hasSize(1);
        assertThat(app.live.get("/metrics").body()).contains("jvm_").doesNotContain("sandbox");

        mendTheLedger();
        String answer = Shell.run(
                """
                curl -X POST http://localhost:9080/platform/event-bus/replay \\
                  -H "Authorization: Bearer $TOKEN" \\
                  -d '{"topic":"payment.captured","since":"24h"}'""".replace("http://localhost:9080", app.settings.url()),
                Map.of("TOKEN", app.settings.require("SANDBOX_TOKEN")));

        assertThat(answer).isEqualTo("{\"replayed\":1}");
        awaitQuiet();
        assertThat(entries(stuck)).hasSize(1);
        assertThat(sandbox.get("/api/bus/log?order=desc").items().get(0).toString())
                .contains(
                        "\"operator\":\"sandbox-token\"",
                        "Started a replay of 1 dead letter for ledger on payment.captured (evt_sandbox_");
    }

    @Test
    void filtersPickByTimeOfDeathAndRefuseWhatTheyDoNotKnow() throws SQLException {
        paid("a");
        app.sql("update eventbus.outbox_events set created_at = now() - interval '31 hours'");
        Function<Map<String, Object>, String> count = filter -> {
            Map<String, Object> dry = new HashMap<>(filter);
            dry.put("dryRun", true);
            return sandbox.post(REPLAY, dry).text("replayed");
        };

        assertThat(count.apply(Map.of("since", "24h"))).isEqualTo("1");
        assertThat(count.apply(Map.of("until", "PT1H"))).isEqualTo("0");
        assertThat(count.apply(Map.of("since", "2020-01-01", "subscriber", " Ledger ")))
                .isEqualTo("1");
        assertThat(count.apply(
                        Map.of("cause", column("/api/bus/causes", "cause").get(0))))
                .isEqualTo("1");
        assertThat(count.apply(Map.of("cause", "other"))).isEqualTo("0");
        assertThat(count.apply(Map.of("subscriber", "bookings"))).isEqualTo("0");
        assertThat(count.apply(Map.of("topic", "booking.created"))).isEqualTo("0");
        assertThat(count.apply(Map.of("eventId", "evt_sandbox_other"))).isEqualTo("0");
        assertProblem(sandbox.post(REPLAY, "{}"), 400, "at least one");
        assertProblem(sandbox.post(REPLAY + "?dryRun=true", Map.of("all", true)), 400, "not in the URL");
        assertProblem(
                sandbox.post(REPLAY, Map.of("topic", "payment.capture")), 400, "topic 'payment.capture' is unknown");
        assertProblem(sandbox.post(REPLAY, Map.of("subscriber", "legder")), 400, "subscriber 'legder' is unknown");
        assertProblem(sandbox.post(REPLAY, Map.of("since", "yesterday")), 400, "since");
        assertProblem(sandbox.post("/platform/event-bus/discard", Map.of("all", true)), 400, "reason");
        assertThat(app.sql("select last_value from calls")).containsExactly("6");
        assertThat(sandbox.post("/platform/event-bus/discard", Map.of("all", true, "reason", "test"))
                        .text("discarded"))
                .isEqualTo("1");
    }

    @Test
    void aSearchFindsEventsByAnyIdAndABookingsWebhooksThroughItsIntent() {
        String id = approved();
        String other = approved("tenantId", "south-town");
        String webhook = succeeded(id, 2000, "usd");
        stripeSends(webhook, succeeded("of-another-shop", 1, "usd"));
        Function<String, List<String>> topics = query -> column("/api/bus/events?" + query, "topic");
        String webhookId = column("/api/bus/events?key=pi_" + id, "id").get(0);

        assertThat(topics.apply("q=+" + id.toUpperCase(Locale.ROOT)))
                .hasSize(11)
                .endsWith("webhook.stripe.received", "payment.captured", "notification.mail");
        assertThat(topics.apply("q=pi_" + id))
                .containsExactly("payment.intent.created", "webhook.stripe.received", "payment.captured");
        assertThat(topics.apply("q="
                        + JsonMapper.shared().readTree(webhook).required("id").asString()))
                .containsExactly("webhook.stripe.received");
        assertThat(topics.apply("q=" + webhookId))
                .containsExactly("webhook.stripe.received", "payment.captured", "notification.mail")
                .isEqualTo(topics.apply("correlationId=" + webhookId));
        assertThat(column("/api/bus/events?q=south-town", "key"))
                .contains(other)
                .doesNotContain(id)
                .isEqualTo(column("/api/bus/events?tenantId=south-town", "key"));
        assertThat(topics.apply("q=" + id + "&topic=booking.created&since=1h")).hasSize(1);
        assertThat(topics.apply("q=" + id + "&until=1h")).isEmpty();
    }

    @Test
    void aPausedLedgerWaitsAndABackfillOfAllItsHistoryBooksNothingTwice() {
        assertThat(sandbox.post("/api/bus/subscribers/Ledger/pause", "").text("paused"))
                .isEqualTo("true");
        String id;
        try {
            id = approved("provider", "simulator");
            simulate(id, "captured");
            eventually(() -> assertThat(state(id)).isEqualTo("paid"));
            assertThat(sandbox.get("/metrics").body())
                    .contains("hendelse_subscriber_paused{environment=\"sandbox\",subscriber=\"ledger\"} 1");
            assertThat(column("/api/bus/deliveries?subscriber=ledger", "stopped"))
                    .containsExactly("paused");
        } finally {
            sandbox.post("/api/bus/subscribers/ledger/resume", Map.of("reason", "fixed"));
        }
        awaitQuiet();

        assertThat(sandbox.post("/api/bus/backfills", Map.of("subscriber", "ledger", "dryRun", true))
                        .text("repeated"))
                .isEqualTo("1");
        Map<String, String> backfill = Map.of("subscriber", "ledger", "topic", "payment.*", "since", "1h");
        Client.Reply started = sandbox.post("/api/bus/backfills", backfill, "Idempotency-Key", id);

        assertThat(sandbox.post("/api/bus/backfills", backfill, "Idempotency-Key", id)
                        .text("id"))
                .isEqualTo(started.text("id"));
        assertProblem(
                sandbox.post("/api/bus/backfills", Map.of("subscriber", "audit"), "Idempotency-Key", id),
                400,
                "different request");

        assertThat(started.status()).isEqualTo(202);
        eventually(() -> assertThat(
                        sandbox.get("/api/bus/backfills/" + started.text("id")).body())
                .contains("\"state\":\"completed\"", "\"total\":1,\"done\":1"));
        assertThat(column("/api/bus/deliveries?subscriber=ledger", "state")).containsExactly("delivered", "delivered");
        assertThat(entries(id)).hasSize(1);
        assertProblem(app.live.get("/api/bus/backfills/" + started.text("id")), 404, "live");
        assertProblem(
                sandbox.post("/api/bus/backfills", Map.of("subscriber", "ledger", "topic", "booking.created")),
                400,
                "none of the events");
        assertProblem(sandbox.post("/api/bus/backfills", Map.of("subscriber", "stripe")), 400, "only jobs");
    }

    @Test
    void theTokenAloneDecidesTheEnvironment() {
        String id = paid("a");
        String event = column("/api/bus/events", "id").get(0);

        assertThat(app.live.get("/api/bookings/" + id + "?env=sandbox").status())
                .isEqualTo(404);
        assertThat(app.live.get("/api/bus/events/" + event).status()).isEqualTo(404);
        assertThat(app.live.post(REPLAY, Map.of("all", true)).text("replayed")).isEqualTo("0");
        assertThat(sandbox.get("/platform/event-bus?env=live").status()).isEqualTo(302);
        assertThat(sandbox.get("/platform/event-bus/dead-letters.xhtml?env=live")
                        .status())
                .isEqualTo(302);
    }
}
