package no.hendelse.it.app;

import static no.hendelse.it.app.Accounts.balances;
import static no.hendelse.it.app.Accounts.booked;
import static no.hendelse.it.app.Accounts.closeAndAwaitQuiet;
import static no.hendelse.it.app.Accounts.correct;
import static no.hendelse.it.app.Accounts.paid;
import static no.hendelse.it.app.Accounts.payouts;
import static no.hendelse.it.app.Accounts.prepared;
import static no.hendelse.it.app.Accounts.today;
import static no.hendelse.it.app.Providers.intent;
import static no.hendelse.it.app.Providers.left;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary actions of an operator, after which money must be neither stuck nor doubled. */
class StrandedMoneyIT extends ApplicationTestBase {

    private static final long PRICE = 45_000;

    private static void stripeFails() {
        app.stripe.use((request, normally) -> StripeStandIn.outage());
    }

    /** Once Stripe is back. */
    private static void discardTheDeadLetter() {
        awaitQuiet();
        app.stripe.use(StandIn.Network.SOUND);
        assertThat(sandbox.post("/platform/event-bus/discard", Map.of("all", true, "reason", "done by hand"))
                        .text("discarded"))
                .isEqualTo("1");
        awaitQuiet();
    }

    /** What shows of a dump's restore into the same database: its tables are new ones. */
    private static void restore() throws SQLException {
        app.sql("""
                create table platform.restored as table platform.known_database;
                drop table platform.known_database;
                alter table platform.restored rename to known_database""");
    }

    private static Client.Reply payAgain(String booking) {
        return sandbox.post("/api/bookings/" + booking + "/pay", "");
    }

    private static void payTheNewPayment(String booking) {
        app.stripeAnswers = call -> StripeStandIn.created("pi_again_" + call.bookingId());
        assertThat(payAgain(booking).status()).isEqualTo(202);
        awaitQuiet();
        app.stripe.pay("pi_again_" + booking);
        sendWebhooks();
        assertThat(sandbox.get("/api/bookings/" + booking).body())
                .contains("\"state\":\"paid\"", "\"paymentState\":\"captured\"");
    }

    @Test
    void aRefundThatWasMadeInTheDashboardInPlaceOfADiscardedOneCountsOnce() throws Exception {
        String id = paid("stripe", PRICE);
        stripeFails();
        cancel(id);
        Providers.refundInDashboard(id, PRICE);
        sendWebhooks();

        discardTheDeadLetter();
        paid("stripe", 100_000);
        closeAndAwaitQuiet();

        assertThat(payouts()).containsExactly("a 100000 NOK completed");
        assertThat(column("/api/payments/" + payment(id).required("id").asString() + "/refunds", "state"))
                .containsExactly("failed", "succeeded");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aDiscardedRefundIsOwedUntilItIsMadeAndThePreviewSaysSo() throws Exception {
        String id = paid("stripe", PRICE);
        stripeFails();
        cancel(id);
        awaitQuiet();
        String preview =
                admin().open(address("confirm", "&do=discard&all=true")).text();

        discardTheDeadLetter();

        assertThat(warnings()).singleElement().asString().contains(id, "still owed 450.00 NOK", "discarded");
        assertThat(preview).contains("For 1 dead letter: The refund counts as failed.");
        assertThat(refund(id, PRICE).status()).isEqualTo(202);
        sendWebhooks();
        assertThat(left(id)).isZero();
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aMismatchWhoseRefundWasDiscardedCanBeRefundedAgain() throws Exception {
        String id = booked("stripe", PRICE);
        app.stripe.pay(intent(id), 30_000);
        sendWebhooks();
        stripeFails();
        remedy("Refund");

        discardTheDeadLetter();

        assertThat(warnings()).singleElement().asString().doesNotContain("on its way");
        remedy("Refund");
        assertThat(left(id)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "vipps"})
    void refundingAgainPaysNothingIfTheDiscardedRefundHadGoneThroughUnseen(String provider) throws Exception {
        String id = paid(provider, PRICE);
        AtomicBoolean made = new AtomicBoolean();
        Providers.standIn(provider).use((request, normally) -> {
            if (request.line().matches("POST .*/refunds?") && !made.getAndSet(true)) {
                assertThat(normally.get().status()).isEqualTo(200);
            }
            return StripeStandIn.outage();
        });
        refund(id, 10_000);
        awaitQuiet();
        for (String refundAndThenItsCheck : List.of("refund", "check")) {
            sandbox.post("/platform/event-bus/discard", Map.of("all", true, "reason", refundAndThenItsCheck));
            awaitQuiet();
        }
        Providers.standIn(provider).use(StandIn.Network.SOUND);

        remedy("Refund again");

        assertThat(left(id)).isEqualTo(35_000);
        assertThat(books(id)).containsExactly("capture 45000", "refund 10000");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aBookingWhoseIntentWasDiscardedCanGetANewPayment() throws Exception {
        stripeFails();
        String id = booked("stripe", PRICE);

        discardTheDeadLetter();

        assertThat(warnings()).singleElement().asString().contains(id, "the booker can start another");
        payTheNewPayment(id);
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aBookingWhoseMismatchHasBeenRefundedCanBePaidAndABackfillDoesNotUndoThat() throws Exception {
        String id = booked("stripe", PRICE);
        app.stripe.pay(intent(id), 30_000);
        sendWebhooks();
        assertProblem(payAgain(id), 409, "has money");

        remedy("Refund");
        backfill("bookings", "*");

        payTheNewPayment(id);
        backfill("bookings", "*");
        assertThat(sandbox.get("/api/bookings/" + id).text("paymentState")).isEqualTo("captured");
        assertThat(balances()).containsExactly("payable:a -45000 NOK", "receivable:stripe 45000 NOK");
    }

    @Test
    void aRefundThatFailsLateStaysTheBookersUntilAnOperatorSaysThatItIsNotOwed() throws Exception {
        String id = paid("stripe", PRICE);
        refund(id, 20_000);
        sendWebhooks();
        app.stripe.changeRefund(
                app.stripe.refundsOf(intent(id)).get(0).required("id").asString(), "failed");
        sendWebhooks();

        closeAndAwaitQuiet();
        assertThat(payouts()).containsExactly("a 25000 NOK completed");

        remedy("Not owed");
        closeAndAwaitQuiet();
        assertThat(payouts()).endsWith("a 20000 NOK completed");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aRefundThatVippsRefusesIsRecordedAsPaidFromTheBankOnce() throws Exception {
        String id = paid("vipps", PRICE);
        app.vipps.use((request, normally) ->
                request.line().endsWith("/refund") ? VippsStandIn.refusal("6140") : normally.get());
        cancel(id);
        awaitQuiet();
        String refunds = "/api/payments/" + payment(id).required("id").asString() + "/refunds";

        assertThat(atOnce(3, i -> sandbox.post(refunds, Map.of("amount", 5000, "bankReference", "Giro 7"))))
                .containsExactlyInAnyOrder(202, 409, 409);
        awaitQuiet();
        assertThat(warnings()).singleElement().asString().contains("still owed 400.00 NOK");
        remedy("Paid from the bank");

        assertThat(warnings()).isEmpty();
        assertThat(balances()).containsExactly("bank -45000 NOK", "receivable:vipps 45000 NOK");
        assertThat(column(refunds, "bankReference")).containsExactly("", "Giro 7", "looked into");
        assertThat(logged()).hasSize(2).first().asString().contains("50.00 NOK", "Giro 7");
    }

    @Test
    void twoOperatorsWhoPressAtOnceRefundOnce() throws Exception {
        String id = paid("stripe", PRICE);
        stripeFails();
        refund(id, 10_000);
        discardTheDeadLetter();
        List<Crowd.Task> presses = new ArrayList<>();
        for (String button : List.of("Refund again", "Paid from the bank", "Refund again")) {
            Browser browser = admin();
            Document preview = browser.follow(browser.open(address("", "")), ".remedy:containsOwn(" + button + ")");
            presses.add(() -> browser.confirm(preview, "at once"));
        }

        Crowd.each(presses, Crowd.Task::run);
        sendWebhooks();

        assertThat(books(id)).containsExactly("capture 45000", "refund 10000");
    }

    @Test
    void aWithdrawnPayoutThatTheBankHadPaidIsConfirmedAndNotPaidAgain() throws Exception {
        paid("stripe", PRICE);
        String payout = prepared(PRICE);
        sandbox.post(payout + "/withdraw", Map.of("reason", "by mistake"));
        prepared(PRICE);

        assertThat(sandbox.post(payout + "/confirm", Map.of("bankReference", "Giro 1", "alreadyPaid", true))
                        .status())
                .isEqualTo(200);

        assertThat(payouts()).containsExactly("a 45000 NOK completed", "a 45000 NOK uncovered");
        remedy("Withdraw");
        closeAndAwaitQuiet();
        assertThat(payouts()).hasSize(2);
        assertThat(logged()).map(summary -> summary.split(" ", 2)[0]).containsExactly("Withdrew", "Confirmed", "Asked");
    }

    @Test
    void afterARestoreNothingIsPaidOutUntilTheBooksHaveBeenComparedWithTheBank() throws Exception {
        // As a dump leaves things that was made before the bank paid 450.
        paid("stripe", PRICE);
        paid("stripe", 10_000);
        String old = prepared(10_000);
        restore();

        closeAndAwaitQuiet();

        assertThat(payouts()).containsExactly("a 10000 NOK held");
        assertProblem(sandbox.post(old + "/confirm", Map.of("bankReference", "Giro 2")), 409, "restored");
        assertThat(warnings()).singleElement().asString().contains("has been restored");
        assertThat(correct("payable:a", "bank", PRICE).status()).isEqualTo(201);
        assertProblem(sandbox.post("/api/accounting/compared", ""), 400, "reason");
        assertThat(sandbox.post("/api/accounting/compared", Map.of("reason", "one was lost"))
                        .text("resumed"))
                .isEqualTo("true");
        closeAndAwaitQuiet();
        assertThat(payouts()).containsExactly("a 10000 NOK prepared");
        assertThat(warnings()).isEmpty();
        assertThat(column("/api/bus/log", "reason")).containsExactly("as the bank has it", "one was lost");
    }

    @Test
    void aRefundThatWaitedInTheBackupIsNotMadeUntilTheBooksHaveBeenCompared() throws Exception {
        String id = paid("stripe", PRICE);
        stripeFails();
        cancel(id);
        awaitQuiet();
        restore();
        app.stripe.use(StandIn.Network.SOUND);
        Runnable replay = () -> {
            sandbox.post("/platform/event-bus/replay", Map.of("all", true));
            eventually(() -> assertThat(column("/api/bus/replays", "state")).containsOnly("completed"));
            awaitQuiet();
        };

        replay.run();
        assertThat(left(id)).isEqualTo(PRICE);
        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .singleElement()
                .asString()
                .contains("has been restored");

        remedy("I have compared them");
        replay.run();
        assertThat(left(id)).isZero();
    }

    @Test
    void aCancelledBookingsRefundThatIsBookedByHandIsNotTakenFromItsTenantAgain() throws Exception {
        String id = paid("stripe", PRICE);
        BrokenLedger.begin();
        try {
            cancel(id);
            sendWebhooks();
            discardTheDeadLetter();
        } finally {
            BrokenLedger.mend();
        }

        sandbox.post("/api/ledger/corrections", """
                {"reason": "the refund", "currency": "NOK", "bookingId": "%s",
                 "lines": [{"account": "payable:a", "debit": 45000}, {"account": "receivable:stripe", "credit": 45000}]}""".formatted(id));
        remedy("Dealt with");
        paid("stripe", 100_000);
        closeAndAwaitQuiet();

        assertThat(payouts()).containsExactly("a 100000 NOK completed");
    }

    @Test
    void anEventThatTheLedgerNeverGotHoldsItsTenantsPayoutsUntilItIsHandedOverAgain() throws Exception {
        String id = paid("stripe", PRICE);
        BrokenLedger.begin();
        try {
            refund(id, 10_000);
            sendWebhooks();
            discardTheDeadLetter();
        } finally {
            BrokenLedger.mend();
        }

        closeAndAwaitQuiet();
        assertThat(payouts()).isEmpty();
        assertThat(warnings()).anyMatch(line -> line.contains("ledger never handled the payment.refunded of " + id));

        remedy("Hand it over again");
        remedy("Close again");
        assertThat(payouts()).containsExactly("a 35000 NOK completed");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aCorrectionIsBookedOnceAndOneThatMakesNoSenseIsRefusedWithItsCause() {
        assertThat(atOnce(
                        3,
                        i -> correct(" Losses", "PAYABLE: Bø", 500, "Idempotency-Key", "correction " + app.hashCode())))
                .containsOnly(201);
        closeAndAwaitQuiet();

        assertThat(payouts()).containsExactly("Bø 500 NOK completed");
        assertThat(column("/api/accounting/statements", "kind")).containsExactly("correction_credit", "payout");
        assertThat(sandbox.get("/api/accounting/journals/" + today() + ".csv").body())
                .contains(",correction,Bø,,as the bank has it,losses,5.00,0.00,NOK");
        assertProblem(correct("bank", "payable:BØ", 1), 400, "which is spelt Bø");
        assertProblem(correct("bnak", "losses", 1), 400, "lines[0].account 'bnak' is unknown");
        assertProblem(correct("bank", "fees:paypal", 1), 400, "lines[1].account's provider");
        assertProblem(correct("bank", "Bank", 1), 400, "twice");
        assertProblem(correct("bank", "losses", -1), 400, "lines[0].debit must be between");
        assertProblem(correct("bank", "losses", 0), 400, "either a debit or a credit");
        assertProblem(sandbox.post("/api/ledger/corrections", """
                        {"reason": "r", "currency": "NOK", "lines": [{"account": "bank", "debit": 2}, {"account": "losses", "credit": 1}]}"""), 400, "must balance");
    }
}
