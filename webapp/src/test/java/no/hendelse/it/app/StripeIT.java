package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import no.hendelse.it.support.Application;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeIT extends ApplicationTestBase {
    private static final String WEBHOOKS = "/api/bus/events?topic=webhook.stripe.received";

    private static String failed(String bookingId) {
        return StripeStandIn.event("payment_intent.payment_failed", false, Map.of("id", "pi_" + bookingId));
    }

    @Test
    void aWebhookTakesABookingToTheLedgerAlongOneChainOfCauses() {
        String id = approved();
        assertThat(app.stripeCalls).singleElement().satisfies(call -> {
            assertThat(call.apiKey()).isEqualTo("sk_test_standin");
            assertThat(call.form()).containsEntry("amount", "2000").containsEntry("currency", "usd");
            assertThat(call.form().get("description")).matches("hall-.*, 2027-03-01 11:00, north-town");
        });
        assertThat(payment(id).required("clientSecret").asString()).isEqualTo("pi_" + id + "_secret_standin");

        stripeSends(succeeded(id, 2000, "usd"));

        assertThat(state(id)).isEqualTo("paid");
        Client.Reply captured = sandbox.get(
                "/api/bus/events/" + entries(id).get(0).required("eventId").asString());
        assertThat(column(WEBHOOKS + "&key=pi_" + id, "id"))
                .containsExactly(captured.text("causationId"))
                .containsExactly(captured.text("correlationId"));
        assertThat(captured.json().required("deliveries").findValuesAsString("subscriber"))
                .containsExactly("accounting", "bookings", "ledger", "notifications");
        assertThat(sandbox.get("/api/bus/events?reveal=true").body()).doesNotContain("secret_standin");
    }

    @Test
    void everyAttemptAtAnIntentHasTheSameIdempotencyKey() {
        app.stripeAnswers = call -> app.stripeCalls.size() < 3 ? StripeStandIn.outage() : Application.newIntent(call);

        String id = approved();

        assertThat(app.stripeCalls)
                .hasSize(3)
                .extracting(StripeStandIn.Call::idempotencyKey)
                .containsOnly("create-" + payment(id).required("id").asString());
        assertThat(payment(id).required("intentId").asString()).isEqualTo("pi_" + id);
    }

    @Test
    void anAmountThatStripeRefusesEndsThePaymentWithStripesReason() throws Exception {
        app.stripeAnswers = call -> new StandIn.Answer(
                400,
                Map.of(
                        "error",
                        Map.of("type", "invalid_request_error", "param", "amount", "message", "Amount is too small")));

        String id = approved("amount", 50);

        assertThat(app.stripeCalls).hasSize(1);
        assertThat(payment(id).required("state").asString()).isEqualTo("cancelled");
        assertThat(warnings()).singleElement().asString().contains("Amount is too small");
        assertThat(column("/api/bus/deliveries", "state")).containsOnly("delivered");
    }

    @Test
    void anAmountThatStripeNeverTakesIsRefusedAtBooking() {
        assertProblem(sandbox.post("/api/bookings", booking("currency", "NOK", "amount", 299)), 400, "3.00 NOK");
        assertProblem(sandbox.post("/api/bookings", booking("currency", "MGA", "amount", 500_050)), 400, "whole MGA");
        assertThat(sandbox.post("/api/bookings", booking("currency", "NOK", "amount", 300))
                        .status())
                .isEqualTo(201);
    }

    @Test
    void repeatsAndLateFailuresNeverUndoOrDoubleACapture() {
        String id = approved();

        stripeSends(
                succeeded(id, 2000, "usd"),
                failed(id),
                succeeded(id, 2000, "usd"),
                StripeStandIn.event("payment_intent.canceled", false, Map.of("id", "pi_" + id)));

        assertThat(state(id)).isEqualTo("paid");
        assertThat(payment(id).required("state").asString()).isEqualTo("captured");
        assertThat(entries(id)).hasSize(1);
        assertThat(column("/api/bus/events?key=" + id, "topic"))
                .containsOnlyOnce("payment.captured")
                .doesNotContain("payment.failed");
        assertThat(column("/api/bus/deliveries", "state")).containsOnly("delivered");
    }

    @Test
    void eachDeclinedCardIsToldOnceAndASpareIntentNotAtAll() {
        String id = approved();
        Function<String, String> declined = charge -> StripeStandIn.event(
                "payment_intent.payment_failed",
                false,
                Map.of("id", "pi_" + id, "last_payment_error", Map.of("charge", charge)));

        stripeSends(
                declined.apply("ch_1"),
                declined.apply("ch_2"),
                declined.apply("ch_1"),
                StripeStandIn.event(
                        "payment_intent.canceled",
                        false,
                        Map.of(
                                "id",
                                "pi_spare",
                                "metadata",
                                Map.of(
                                        "hendelse_payment_id",
                                        payment(id).required("id").asString()))));

        assertThat(column("/api/bus/events?topic=payment.failed", "key")).containsExactly(id, id);
        assertThat(payment(id).required("state").asString()).isEqualTo("failed");
        assertThat(column("/api/bus/deliveries", "state")).containsOnly("delivered");
    }

    @Test
    void aWebhookThatOvertakesStripesAnswerFindsItsPayment() {
        app.stripeAnswers = call -> {
            signed(
                    StripeStandIn.event(
                            "payment_intent.succeeded",
                            false,
                            Map.of(
                                    "id",
                                    "pi_" + call.bookingId(),
                                    "amount_received",
                                    2000,
                                    "currency",
                                    "usd",
                                    "metadata",
                                    Map.of("hendelse_payment_id", call.form().get("metadata[hendelse_payment_id]")))),
                    Application.SANDBOX_SECRET);
            eventually(() -> assertThat(state(call.bookingId())).isEqualTo("paid"));
            return Application.newIntent(call);
        };

        String id = approved();

        assertThat(entries(id)).hasSize(1);
        assertThat(payment(id).required("state").asString()).isEqualTo("captured");
    }

    @ParameterizedTest
    @CsvSource({"1999, usd", "2001, usd", "2000, eur"})
    void anotherAmountOrCurrencyIsBookedAsItHappenedAndPaysForNothing(long amount, String currency) {
        String id = approved();

        stripeSends(succeeded(id, amount, currency));

        assertThat(state(id)).isEqualTo("approved");
        assertThat(payment(id).required("state").asString()).isEqualTo("mismatched");
        assertThat(payment(id).required("captured").asLong()).isEqualTo(amount);
        assertThat(entries(id)).singleElement().satisfies(entry -> {
            assertThat(entry.required("amount").asLong()).isEqualTo(amount);
            assertThat(entry.required("currency").asString()).isEqualToIgnoringCase(currency);
            assertThat(entry.findValuesAsString("account")).containsExactly("receivable:stripe", "suspense:north-town");
        });
    }

    @Test
    void icelandicKronurAreSentAndReadInStripesUnit() {
        String id = approved("currency", "ISK", "amount", 500);

        stripeSends(succeeded(id, 50_000, "isk"));

        assertThat(app.stripeCalls.element().form()).containsEntry("amount", "50000");
        assertThat(state(id)).isEqualTo("paid");
        assertThat(entries(id).get(0).required("amount").asLong()).isEqualTo(500);
    }

    @Test
    void whatIsNotOursIsAcknowledgedAndBooksNothing() {
        stripeSends(
                succeeded("of-another-shop", 2000, "usd"),
                StripeStandIn.event("customer.created", false, Map.of("id", "cus_1")),
                """
                {"id": "evt_thin", "object": "v2.core.event", "type": "v1.thing.happened", "created": "2027-01-01T00:00:00Z"}""");

        assertThat(column("/api/bus/deliveries", "state")).containsExactly("delivered", "delivered", "delivered");
        assertThat(sandbox.get("/api/ledger/entries").items()).isEmpty();
    }

    @Test
    void twentyCopiesAtOnceAreOneEventPerEnvironmentAndABadCopyUsesUpNothing() {
        String body = succeeded("copied", 2000, "usd");
        assertProblem(signed(body, "whsec_wrong"), 400, "signature");

        assertThat(atOnce(20, i -> signed(body, Application.SANDBOX_SECRET)))
                .hasSize(20)
                .containsOnly(200);
        assertThat(atOnce(
                        20,
                        i -> signed(body.replace("\"livemode\":false", "\"livemode\":true"), Application.LIVE_SECRET)))
                .containsOnly(200);

        assertThat(column(WEBHOOKS + "&key=pi_copied", "sandbox")).containsExactly("true");
        assertThat(app.live.get(WEBHOOKS + "&key=pi_copied").items())
                .extracting(event -> event.required("sandbox").asBoolean())
                .containsExactly(false);
    }

    @Test
    void aStaleSignatureOrTheWrongModeStoresNothing() {
        String body = succeeded("refused", 2000, "usd");

        assertProblem(
                sandbox.stripeWebhook(
                        body,
                        StripeStandIn.signature(
                                body, Application.SANDBOX_SECRET, Instant.now().minusSeconds(400))),
                400,
                "stale");
        assertProblem(sandbox.stripeWebhook(body, "t=abc"), 400, "signature");
        assertProblem(signed(body, Application.LIVE_SECRET), 400, "livemode");
        assertProblem(
                signed(body.replace("\"livemode\":false", "\"livemode\":true"), Application.SANDBOX_SECRET),
                400,
                "livemode");

        assertThat(sandbox.get(WEBHOOKS).items()).isEmpty();
        assertThat(app.live.get(WEBHOOKS + "&key=pi_refused").items()).isEmpty();
        assertThat(signed(body, Application.OLD_SANDBOX_SECRET).status()).isEqualTo(200);
    }

    @Test
    void anySignedBodyIsStoredWholeAndOnceAndOneThatIsNoEventAsksForAnOperator() {
        String[] bodies = {
            "\uFEFF{\"id\": \"evt_bom\", \"type\": \"customer.created\"}\r\n",
            "{\"id\": \"evt_\\u0000\", \"type\": \"a\", \"type\": \"b\", \"deep\": " + "[".repeat(300) + "]".repeat(300)
                    + "}",
            "{\"type\": \"payment_intent.created\", \"data\": {\"object\": {\"id\": \"" + "x".repeat(10_000) + "\"}}}",
            "not JSON \0",
            ""
        };

        stripeSends(bodies);
        stripeSends(bodies);

        assertThat(sandbox.get(WEBHOOKS + "&reveal=true").items())
                .map(event -> event.at("/data/body").asString())
                .containsExactly(bodies);
        assertThat(column("/api/bus/deliveries", "state"))
                .containsExactly("delivered", "delivered", "delivered", "dead", "dead");
    }

    @Test
    void aPageOfLargeEventsEndsEarlyAndTheNextGoesOnFromThere() {
        stripeSends(IntStream.range(0, 10)
                .mapToObj(i -> StripeStandIn.event("customer.created", false, Map.of("name", "x".repeat(1_000_000))))
                .toArray(String[]::new));

        Client.Reply first = sandbox.get(WEBHOOKS);

        assertThat(first.items()).hasSize(9);
        assertThat(sandbox.get(WEBHOOKS + "&cursor=" + first.text("next")).items())
                .hasSize(1);
    }

    @Test
    void aBodyAtTheLimitIsStoredWholeAndMaskedUnlessRevealed() {
        String event = StripeStandIn.event("customer.created", false, Map.of("name", "Øİı😀"));
        String body = event + "\n".repeat((1 << 20) - event.getBytes(UTF_8).length);

        stripeSends(body);

        assertThat(sandbox.get(WEBHOOKS).items().get(0).at("/data/body").asString())
                .isEqualTo("***");
        assertThat(sandbox.get(WEBHOOKS + "&reveal=true")
                        .items()
                        .get(0)
                        .at("/data/body")
                        .asString())
                .isEqualTo(body);
    }
}
