package no.hendelse.it.app;

import static java.util.Objects.requireNonNullElse;
import static no.hendelse.it.app.Providers.intent;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VippsIT extends ApplicationTestBase {
    private static String booked() {
        return approved("provider", "vipps", "currency", "NOK");
    }

    @Test
    void anAuthorizationIsCapturedThoughVippsFirstSaysLater() {
        String id = booked();
        assertThat(payment(id).required("redirectUrl").asString()).endsWith(intent(id));
        assertThat(app.vipps.description(intent(id))).endsWith("…, 2027-03-01 11:00, north-town");
        rejectsTheFirstKey("/capture", "6280");
        Providers.pay(id);
        sendWebhooks();

        assertThat(state(id)).isEqualTo("paid");
        assertThat(app.vipps.history(intent(id))).containsExactly("CREATED", "AUTHORIZED", "CAPTURED");
        assertThat(entries(id)).singleElement().asString().contains("receivable:vipps");
    }

    /** A request stays rejected under its idempotency key. */
    private static void rejectsTheFirstKey(String step, String code) {
        AtomicReference<String> first = new AtomicReference<>();
        app.vipps.use((request, normally) -> request.line().endsWith(step)
                        && request.header("Idempotency-Key")
                                .equals(first.updateAndGet(
                                        key -> requireNonNullElse(key, request.header("Idempotency-Key"))))
                ? VippsStandIn.refusal(code)
                : normally.get());
    }

    private static Client.Reply payAgain(String booking) {
        return sandbox.post("/api/bookings/" + booking + "/pay", "");
    }

    @Test
    void aCancellationIsRefundedThoughAnotherOperationFirstHoldsThePayment() {
        String id = booked();
        Providers.pay(id);
        sendWebhooks();
        rejectsTheFirstKey("/refund", "6160");

        cancel(id);
        sendWebhooks();

        assertThat(books(id)).containsExactly("capture 2000", "refund 2000");
        assertThat(app.vipps.history(intent(id))).containsOnlyOnce("REFUNDED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"6200", "6260"})
    void aCaptureThatIsRefusedForGoodEndsThePaymentAndReleasesTheMoney(String code) throws Exception {
        String id = booked();
        app.vipps.use((request, normally) ->
                request.line().endsWith("/capture") ? VippsStandIn.refusal(code) : normally.get());

        Providers.pay(id);
        sendWebhooks();

        assertThat(payment(id).required("state").asString()).isEqualTo("cancelled");
        assertThat(app.vipps.history(intent(id))).containsExactly("CREATED", "AUTHORIZED", "CANCELLED");
        assertThat(warnings()).singleElement().asString().contains(code);
        cancel(id);
        awaitQuiet();
        assertThat(column("/api/bus/deliveries?limit=1000", "state")).containsOnly("delivered");
    }

    @Test
    void aShortRetryAfterDoesNotShortenTheSchedule() throws SQLException {
        app.vipps.use((request, normally) -> new StandIn.Answer(429, Map.of(), Map.of("Retry-After", "0")));
        app.sql("""
                create table waits (wait interval);
                create function refuse() returns trigger language plpgsql as $$
                begin insert into waits values (new.due_at - statement_timestamp()); return new; end $$;
                create trigger watched after update on eventbus.outbox_deliveries
                    for each row when (new.state = 'failing' and new.attempts > old.attempts) execute function refuse()""");
        try {
            booked();

            assertThat(app.sql("select wait = interval '50 ms' from waits"))
                    .hasSize(5)
                    .containsOnly("t");
        } finally {
            BrokenLedger.mend();
            app.sql("drop table waits");
        }
    }

    @Test
    void aBookerStartsANewPaymentOnlyOnceTheLastHasEnded() {
        String id = booked();
        assertProblem(payAgain(id), 409, "can still be paid");
        app.vipps.decide(intent(id), "EXPIRED");
        sendWebhooks();

        assertThat(atOnce(4, i -> payAgain(id))).containsExactlyInAnyOrder(202, 409, 409, 409);
        awaitQuiet();
        backfill("bookings", "*");

        assertProblem(payAgain(id), 409, "can still be paid");
        assertThat(column("/api/payments?bookingId=" + id, "state")).containsExactly("cancelled", "pending");
        app.vipps.decide(column("/api/payments?bookingId=" + id, "intentId").get(1), "AUTHORIZED");
        sendWebhooks();
        assertThat(books(id)).containsExactly("capture 2000");
        assertProblem(payAgain(id), 409, "state is paid");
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

        assertProblem(sandbox.post("/api/bookings", booking("provider", "vipps", "currency", "EUR")), 400, "NOK");
        assertProblem(
                sandbox.post("/api/bookings", booking("provider", "vipps", "currency", "NOK", "amount", 99)),
                400,
                "1.00 NOK");
        app.vipps.use((request, normally) ->
                request.line().equals("POST /epayment/v1/payments") ? VippsStandIn.refusal("5060") : normally.get());

        String id = booked();

        assertThat(payment(id).required("state").asString()).isEqualTo("cancelled");
        assertThat(payment(id).required("refusal").asString()).contains("5060");
        assertThat(payAgain(id).status()).isEqualTo(202);
    }
}
