package no.hendelse.it.app;

import static no.hendelse.it.app.Erasures.EMAIL;
import static no.hendelse.it.app.Erasures.NAME;
import static no.hendelse.it.app.Erasures.assertNoTrace;
import static no.hendelse.it.app.Providers.publish;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GdprIT extends ApplicationTestBase {
    private static String request(String kind, String email) {
        Client.Reply reply = sandbox.post("/api/gdpr/" + kind, Map.of("email", email));
        assertThat(reply.status()).as(reply.body()).isEqualTo(202);
        awaitQuiet();
        return "/api/gdpr/requests/" + reply.text("id");
    }

    /** Leaves the person in every module, in raw webhooks, in an error, in an operator's words and in an export. */
    private static String leaveTraces() throws SQLException {
        String id = sandbox.post(
                        "/api/bookings",
                        booking("email", "Subject@Example.org", "tenantId", "broken"),
                        "Idempotency-Key",
                        "for " + EMAIL)
                .text("id");
        sandbox.post("/api/bookings/" + id + "/approve", "");
        publish("user.signed_up", Map.of("userId", "u-9", "email", EMAIL, "name", NAME, "sessionId", "session-9"));
        Providers.allocateSeason(Providers.slot("pitch-1", EMAIL), Providers.slot("pitch-2", "another-" + EMAIL));
        Providers.signicat(
                "{\"id\": \"9\", \"sender\": \"authentication-api\", \"eventName\": \"session.success\", \"eventData\": {\"sessionId\": \"session-9\", \"name\": \""
                        + NAME + "\"}}");
        awaitQuiet();
        app.sql("""
                create function refuse() returns trigger language plpgsql as $$ begin raise exception 'Ask %s at %s'; end $$;
                create trigger broken before insert on ledger.entries for each row execute function refuse()""".formatted(NAME, EMAIL));
        stripeSends(StripeStandIn.event(
                "payment_intent.succeeded",
                false,
                Map.of(
                        "id",
                        "pi_" + id,
                        "amount_received",
                        2000,
                        "currency",
                        "usd",
                        "shipping",
                        Map.of("name", NAME))));
        BrokenLedger.mend();
        sandbox.post("/api/bus/subscribers/ledger/pause", "");
        sandbox.post("/api/bus/subscribers/ledger/resume", Map.of("reason", NAME + " called from " + EMAIL));
        return id;
    }

    @Test
    void anExportHasEveryModulesPartAndAnErasureLeavesNoTraceButTheBooks() throws SQLException {
        String id = leaveTraces();
        String neighbour = approved("provider", "simulator");
        publish("message.posted", Map.of("threadId", "u-9", "tenantId", "north-town", "recipientEmail", "o'" + EMAIL));
        sandbox.post("/api/bus/subscribers/ledger/pause", "");
        sandbox.post("/api/bus/subscribers/ledger/resume", Map.of("reason", "For another-" + EMAIL));

        JsonNode export =
                sandbox.get(request("exports", " SUBJECT@example.org ")).json().required("data");
        assertThat(export.propertyNames())
                .contains("bookings", "payments", "ledger", "notifications", "audit", "events");
        assertThat(export.toString())
                .contains(id, NAME, "webhook.stripe.received", "webhook.signicat.received")
                .doesNotContain(neighbour, "another-", "secret_standin");

        String erasure = request("erasures", EMAIL);
        assertThat(app.dump("SANDBOX")).contains(NAME);
        Providers.makeDue("audit.gdpr.begin");

        assertThat(sandbox.get(erasure).text("state")).isEqualTo("completed");
        assertNoTrace();
        assertThat(sandbox.get("/api/bookings/" + neighbour).text("email")).isEqualTo("booker@example.com");
        assertThat(column("/api/bookings", "email")).contains("another-" + EMAIL);
        assertProblem(sandbox.post(erasure + "/cancel", ""), 409, "completed");
        assertThat(
                        app.sql(
                                "select payload from eventbus.outbox_events where topic in ('season.allocation.computed', 'message.posted') order by seq"))
                .satisfiesExactly(
                        season -> assertThat(season).contains("another-" + EMAIL),
                        message -> assertThat(message).contains("o'" + EMAIL));
        assertThat(column("/api/bus/log?order=desc", "reason")).contains("For another-" + EMAIL);

        int mails = app.mail.getReceivedMessages().length;
        assertThat(sandbox.post("/platform/event-bus/replay", Map.of("all", true))
                        .text("replayed"))
                .isEqualTo("1");
        Crowd.each(List.of("payments", "bookings", "notifications", "audit"), subscriber -> backfill(subscriber, "*"));
        assertThat(column("/api/ledger/entries?bookingId=" + id, "amount")).containsExactly("2000");
        assertThat(column("/api/bus/deliveries?limit=1000", "state")).containsOnly("delivered");
        assertThat(app.mail.getReceivedMessages()).hasSize(mails);
        assertNoTrace();
    }

    @Test
    void aWebhookThatComesAfterTheErasureIsErasedAsItArrivesAndStillBooked() throws SQLException {
        String id = approved("email", EMAIL);
        String neighbour = approved();
        publish("user.signed_up", Map.of("userId", "u-9", "email", EMAIL, "sessionId", "session-9"));
        request("erasures", EMAIL);
        Providers.makeDue("audit.gdpr.begin");
        BiFunction<String, String, String> paid = (booking, name) -> StripeStandIn.event(
                "payment_intent.succeeded",
                false,
                Map.of(
                        "id",
                        "pi_" + booking,
                        "amount_received",
                        2000,
                        "currency",
                        "usd",
                        "shipping",
                        Map.of("name", name)));

        Providers.signicat(
                "{\"id\": \"9\", \"eventData\": {\"sessionId\": \"session-9\", \"name\": \"" + NAME + "\"}}");
        stripeSends(
                paid.apply(id, NAME),
                paid.apply(neighbour, "The Neighbour"),
                StripeStandIn.event(
                        "customer.updated",
                        false,
                        Map.of("id", "cus_1", "name", NAME, "description", "Mail:\nSubject@Example.org.")));

        assertNoTrace();
        assertThat(books(id)).containsExactly("capture 2000");
        assertThat(app.dump("SANDBOX")).contains("The Neighbour");
    }

    @Test
    void anErasureThatIsCancelledInTimeErasesNothing() throws SQLException {
        String id = approved("email", "stays@example.org");
        String erasure = request("erasures", "stays@example.org");
        // Its job runs all the same if it is due before the audit subscriber has heard of the cancellation.
        sandbox.post("/api/bus/subscribers/audit/pause", "");
        assertThat(app.live.get(erasure).status()).isEqualTo(404);

        assertThat(sandbox.post(erasure + "/cancel", "").text("state")).isEqualTo("cancelled");
        app.sql("update eventbus.unrelayed set due_at = now() where topic = 'audit.gdpr.begin'");
        eventually(() -> assertThat(column("/api/bus/deliveries?subscriber=gdpr", "state"))
                .containsExactly("delivered"));
        sandbox.post("/api/bus/subscribers/audit/resume", "");

        assertThat(sandbox.get("/api/bookings/" + id).text("email")).isEqualTo("stays@example.org");
    }
}
