package no.hendelse.it.app;

import static java.util.Objects.requireNonNullElse;
import static no.hendelse.it.app.Providers.intent;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import no.hendelse.it.support.VippsStandIn;
import org.junit.jupiter.api.Test;

class VippsIT extends ApplicationTestBase {
    private static String booked() {
        return approved("provider", "vipps", "currency", "NOK");
    }

    @Test
    void anAuthorizationIsCapturedAndOnlyThenBooked() {
        String id = booked();
        assertThat(payment(id).required("redirectUrl").asString()).endsWith(intent(id));
        AtomicReference<String> refused = new AtomicReference<>();
        app.vipps.use((request, normally) -> request.line().endsWith("/capture")
                        && request.header("Idempotency-Key")
                                .equals(refused.updateAndGet(
                                        key -> requireNonNullElse(key, request.header("Idempotency-Key"))))
                ? VippsStandIn.problem(400, "Refused under this key for good")
                : normally.get());

        Providers.pay(id);
        sendWebhooks();
        assertThat(payment(id).required("state").asString()).isEqualTo("authorized");
        assertThat(entries(id)).isEmpty();

        sandbox.post("/platform/event-bus/replay", Map.of("topic", "vipps.payment.capture"));
        sendWebhooks();
        assertThat(state(id)).isEqualTo("paid");
        assertThat(app.vipps.history(intent(id))).containsExactly("CREATED", "AUTHORIZED", "CAPTURED");
        assertThat(entries(id)).singleElement().asString().contains("receivable:vipps");
    }

    @Test
    void aTokenIsKeptUntilVippsRefusesIt() {
        booked();
        int before = app.vipps.revokeToken();

        assertThat(List.of(booked(), booked())).allMatch(id -> payment(id).hasNonNull("redirectUrl"));

        assertThat(app.vipps.revokeToken()).isEqualTo(before + 1);
        booked();
    }

    @Test
    void anAbortedPaymentFailsAndAReservationForACancelledBookingIsReleased() {
        String aborted = booked();
        String cancelled = booked();
        app.vipps.decide(intent(aborted), "ABORTED");
        Providers.pay(cancelled);

        cancel(cancelled);
        sendWebhooks();

        assertThat(column("/api/payments", "state")).containsExactly("cancelled", "cancelled");
        assertThat(app.vipps.history(intent(cancelled))).containsExactly("CREATED", "AUTHORIZED", "CANCELLED");
        assertThat(column("/api/ledger/entries", "id")).isEmpty();
    }

    @Test
    void whatFailedOrIsNotOursIsAcknowledgedAndBooksNothingAndAChangedBodyIsRefused() {
        String id = booked();
        Providers.pay(id);
        app.vipps.takeWebhooks();
        app.vipps.capture(intent(id), 2000, null);
        String captured = app.vipps.takeWebhooks().get(0);

        assertProblem(
                sandbox.webhook(
                        "vipps",
                        captured.replace("2000", "9000"),
                        VippsStandIn.signature(captured, URI.create(app.settings.url() + "/webhooks/vipps"))),
                400,
                "signature");
        assertThat(List.of(
                        captured.replace("true", "false"),
                        captured.replace("123456", "654321"),
                        captured.replace(intent(id), "another-shops")))
                .allMatch(body -> Providers.vipps(body).status() == 200);
        awaitQuiet();

        assertThat(column("/api/bus/deliveries?topic=webhook.vipps.received", "state"))
                .containsExactly("delivered", "delivered", "delivered");
        assertThat(entries(id)).isEmpty();
        assertThat(Stream.of(captured, captured)
                        .map(body -> Providers.vipps(body).text("duplicate")))
                .containsExactly("false", "true");
    }

    @Test
    void whatVippsDoesNotTakeIsRefusedWithItsReason() {
        assertProblem(sandbox.post("/api/bookings", booking("provider", "vipps", "currency", "USD")), 400, "NOK");
        assertProblem(
                app.live.post("/api/bookings", booking("provider", "vipps", "currency", "NOK")),
                400,
                "HENDELSE_LIVE_VIPPS_CLIENT_ID");

        approved("provider", "vipps", "currency", "NOK", "amount", 99);

        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .singleElement()
                .asString()
                .contains("400", "Invalid payment");
    }
}
