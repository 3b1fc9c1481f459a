package no.hendelse.it.app;

import static no.hendelse.it.app.Providers.intent;
import static no.hendelse.it.app.Providers.left;
import static no.hendelse.it.app.Providers.pay;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import no.hendelse.it.support.WaitersFirst;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refunds and cancellations with each provider, and what becomes of them when the provider is hard to reach. */
@WaitersFirst.MostlyWaits
class RefundsIT extends ApplicationTestBase {
    private static String booked(String provider) {
        return approved("provider", provider, "currency", "NOK");
    }

    private static String paid(String provider) {
        String id = booked(provider);
        pay(id);
        sendWebhooks();
        assertThat(state(id)).isEqualTo("paid");
        return id;
    }

    private static String paymentState(String booking) {
        return sandbox.get("/api/bookings/" + booking).text("paymentState");
    }

    private static boolean isRefund(StandIn.Request request) {
        return request.line().matches("POST .*/refunds?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "vipps"})
    void partialRefundsFromHereAndFromTheDashboardAreEachBookedOnce(String provider) {
        String id = paid(provider);

        assertThat(atOnce(3, i -> refund(id, 500, "Idempotency-Key", id))).containsOnly(202);
        sendWebhooks();
        Providers.refundInDashboard(id, 500);
        sendWebhooks();

        assertThat(paymentState(id)).isEqualTo("partly_refunded");
        assertProblem(refund(id, 1001), 409, "the 1000 that is left");
        assertProblem(refund(id, 0), 400, "amount");
        assertThat(atOnce(3, i -> refund(id, 1000))).containsExactlyInAnyOrder(202, 409, 409);
        sendWebhooks();

        assertThat(books(id)).containsExactly("capture 2000", "refund 500", "refund 500", "refund 1000");
        assertThat(left(id)).isZero();
        assertThat(paymentState(id)).isEqualTo("refunded");
        assertThat(column("/api/ledger/balances", "balance")).containsOnly("0");
    }

    @Test
    void aRefundThatFailsLaterIsReversedAndAnOperatorIsWarned() throws Exception {
        String id = paid("stripe");
        refund(id, 2000);
        sendWebhooks();

        app.stripe.changeRefund(
                app.stripe.refundsOf(intent(id)).get(0).required("id").asString(), "failed");
        sendWebhooks();

        assertThat(books(id)).containsExactly("capture 2000", "refund 2000", "refund_reversal 2000");
        assertThat(paymentState(id)).isEqualTo("captured");
        assertThat(column("/api/notifications?bookingId=" + id, "subject")).endsWith("Your refund did not go through");
        assertThat(app.browser()
                        .logIn("/platform/event-bus?env=sandbox", app.settings.require("ADMIN_PASSWORD"))
                        .text())
                .contains(id + "'s booker is still owed 20.00 NOK");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "vipps"})
    void aRefundWhoseAnswerIsLostIsMadeOnceThoughItsKeyIsForgotten(String provider) {
        String id = paid(provider);
        Providers.standIn(provider).use((request, normally) -> {
            StandIn.Answer answer = normally.get();
            app.stripe.forgetKeys();
            app.vipps.forgetKeys();
            return isRefund(request) ? new StandIn.Answer(504, Map.of()) : answer;
        });

        refund(id, 300);
        awaitQuiet();

        assertThat(left(id)).isEqualTo(1700);
        assertThat(books(id)).containsExactly("capture 2000", "refund 300");
        sendWebhooks();
        assertThat(books(id)).hasSize(2);
    }

    @Test
    void aCancellationsFailedRefundWarnsUntilAnOperatorHasMadeIt() throws Exception {
        String id = paid("stripe");
        cancel(id);
        sendWebhooks();
        app.stripe.changeRefund(
                app.stripe.refundsOf(intent(id)).get(0).required("id").asString(), "failed");
        sendWebhooks();
        app.sql("update payments.concerns set since = since - interval '1 year'");
        assertThat(warnings()).singleElement().asString().contains(id, "still owed 20.00 NOK");

        remedy("Refund again");
        sendWebhooks();

        assertThat(left(id)).isZero();
        assertThat(books(id)).endsWith("refund_reversal 2000", "refund 2000");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aTimeoutAndThenA429AreRetriedWithTheSameKeyAndRefundOnce() {
        List<String> bookings = List.of(paid("stripe"), paid("vipps"));
        CountDownLatch over = new CountDownLatch(1);
        Map<String, List<String>> keys =
                Map.of("stripe", new CopyOnWriteArrayList<>(), "vipps", new CopyOnWriteArrayList<>());
        keys.forEach((provider, seen) -> Providers.standIn(provider).use((request, normally) -> {
            if (isRefund(request) && seen.add(request.header("Idempotency-Key")) && seen.size() < 3) {
                if (seen.size() == 1) {
                    over.await();
                }
                return new StandIn.Answer(
                        429, StripeStandIn.refusal(429, "rate_limit").body(), Map.of("Retry-After", "1"));
            }
            return normally.get();
        }));

        bookings.forEach(id -> refund(id, 300));
        sendWebhooks();
        over.countDown();

        assertThat(keys.values()).allSatisfy(seen -> assertThat(seen).hasSize(3).containsOnly(seen.get(0)));
        assertThat(bookings).allSatisfy(id -> assertThat(books(id)).containsExactly("capture 2000", "refund 300"));
        assertThat(column("/api/bus/events?topic=vipps.refund.create", "id"))
                .singleElement()
                .satisfies(job ->
                        assertThat(sandbox.get("/api/bus/events/" + job).body()).contains("timed out", "429"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "vipps"})
    void aCancellationEndsAnOpenPaymentAndRefundsOneThatIsPaidEvenIfThatIsReportedAfterwards(String provider) {
        String paid = paid(provider);
        // Its webhook comes after the cancellation has asked for too much.
        Providers.refundInDashboard(paid, 500);
        String open = booked(provider);
        String late = booked(provider);
        pay(late);
        app.vipps.takeWebhooks();
        if (provider.equals("vipps")) {
            app.vipps.capture(intent(late), 2000, null);
        }

        Stream.of(paid, open, late)
                .forEach(id -> assertThat(cancel(id).text("state")).isEqualTo("cancelled"));
        sendWebhooks();
        pay(open);

        assertThat(payment(open).required("state").asString()).isEqualTo("cancelled");
        assertThat(books(open)).isEmpty();
        assertThat(books(paid)).containsExactly("capture 2000", "refund 500", "refund 1500");
        assertThat(books(late)).containsExactly("capture 2000", "refund 2000");
        assertThat(List.of(paid, open, late))
                .allMatch(id -> left(id) == 0 && state(id).equals("cancelled"));
        assertProblem(cancel(paid), 409, "cancelled");
        assertThat(column("/api/bus/deliveries?limit=1000", "state")).containsOnly("delivered");
    }

    @Test
    void paymentsAndRefundsWhoseWebhooksNeverComeAreFoundByAsking() throws SQLException {
        List<String> bookings = List.of(booked("stripe"), booked("vipps"));
        bookings.forEach(Providers::pay);

        Providers.makeDue("%.check");
        assertThat(bookings).allMatch(id -> state(id).equals("paid"));
        bookings.forEach(id -> Providers.refundInDashboard(id, 700));
        Providers.makeDue("%.check");
        assertThat(bookings).allSatisfy(id -> assertThat(books(id)).containsExactly("capture 2000", "refund 700"));

        sendWebhooks();
        assertThat(bookings).allSatisfy(id -> assertThat(books(id)).hasSize(2));
    }
}
