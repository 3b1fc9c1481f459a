package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;

/** Money that comes for a payment that we have lost, or no longer wait for. */
class LostPaymentsIT extends ApplicationTestBase {
    /** As a restore to before the booking leaves things. Returns the webhook of its payment. */
    private static String paidAndThenLost(String booking) throws SQLException {
        Providers.pay(booking);
        app.sql(
                "delete from payments.payments; delete from booking.bookings; delete from notifications.bookers; delete from eventbus.outbox_events");
        return app.stripe.takeWebhooks().get(0);
    }

    private static List<String> accounts() {
        return column("/api/ledger/balances", "account");
    }

    @Test
    void anIntentThatARestoreHasLostIsBookedToSuspenseOnceAndShownUntilItIsRefunded() throws Exception {
        String booking = approved();
        String webhook = paidAndThenLost(booking);

        stripeSends(webhook, webhook.replace("evt_", "evt_again"));

        assertThat(books(booking)).containsExactly("capture 2000");
        assertThat(accounts()).containsExactly("receivable:stripe", "suspense:north-town");
        assertThat(warnings()).singleElement().asString().contains("20.00 USD", "pi_" + booking);

        remedy("Refund");
        Providers.sendWebhooks();

        assertThat(app.stripe.left("pi_" + booking)).isZero();
        assertThat(column("/api/ledger/balances", "balance")).containsOnly("0");
        assertThat(warnings()).isEmpty();
        assertThat(column("/api/bus/deliveries", "state")).containsOnly("delivered");
    }

    @Test
    void oneWithOnlyTheOldMetadataIsShownAndNotBookedAndAnotherInstallationsIsNeither() throws Exception {
        String booking = approved();
        String webhook = paidAndThenLost(booking);

        stripeSends(
                webhook.replace(app.sql("select id from eventbus.installation").get(0), "another"));
        assertThat(warnings()).isEmpty();
        stripeSends(webhook.replace("evt_", "evt_old").replaceAll("hendelse_(installation|tenant)_id", "$1"));
        assertThat(warnings()).singleElement().asString().contains("20.00 USD", "pi_" + booking, "not booked");

        app.stripe.refundInDashboard("pi_" + booking, 2000, "succeeded");
        Providers.sendWebhooks();

        assertThat(warnings()).isEmpty();
        assertThat(accounts()).isEmpty();
    }

    @Test
    void aCaptureAtVippsThatWeHaveNoPaymentForIsShown() throws Exception {
        String reference = Providers.intent(approved("provider", "vipps", "currency", "NOK"));
        app.sql("delete from payments.payments; delete from eventbus.outbox_events");
        app.vipps.decide(reference, "AUTHORIZED");
        app.vipps.capture(reference, 2000, null);

        Providers.sendWebhooks();

        assertThat(warnings()).singleElement().asString().contains("20.00 NOK", reference);
    }

    @Test
    void moneyForAnOldPaymentPaysTheBookingAndEndsTheNewOneWhoseMoneyThenGoesToSuspense() throws Exception {
        app.stripeAnswers = call ->
                StripeStandIn.created("pi_" + call.bookingId() + (app.stripeCalls.size() == 1 ? "" : "_second"));
        String id = approved();
        stripeSends(StripeStandIn.event("payment_intent.canceled", false, Map.of("id", "pi_" + id)));
        assertThat(sandbox.post("/api/bookings/" + id + "/pay", "").status()).isEqualTo(202);
        awaitQuiet();

        stripeSends(succeeded(id, 2000, "usd"));

        assertThat(state(id)).isEqualTo("paid");
        assertThat(column("/api/payments", "state")).containsExactly("captured", "cancelled");

        stripeSends(succeeded(id + "_second", 2000, "usd"));

        assertThat(column("/api/payments", "state")).containsExactly("captured", "unclaimed");
        assertThat(accounts()).containsExactly("payable:north-town", "receivable:stripe", "suspense:north-town");
        assertThat(warnings()).singleElement().asString().contains("_second");
    }
}
