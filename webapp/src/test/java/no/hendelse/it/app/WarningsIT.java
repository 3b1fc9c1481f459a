package no.hendelse.it.app;

import static no.hendelse.it.app.Accounts.balances;
import static no.hendelse.it.app.Accounts.paid;
import static no.hendelse.it.app.Providers.intent;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import no.hendelse.it.support.Browser;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** The overview hides nothing about money. */
class WarningsIT extends ApplicationTestBase {

    @Test
    void theOverviewHasTheTrueCountAndAWayToEveryWarningWithItsTimeAndItsRemedy() throws Exception {
        app.sql("""
                insert into booking.bookings
                    (id, tenant_id, resource_id, email, starts_at, ends_at, amount, currency, provider, state, payment_state, created_at, unpaid_since)
                select gen_random_uuid(), 'a', '<b>hall ' || n, 'b@example.com', now(), now() + interval '1 hour', 45000, 'NOK', 'STRIPE',
                       'APPROVED', 'AWAITING', now(), now() - interval '73 hours' - n * interval '1 hour'
                from generate_series(-2, 50) n where n <> -1""");
        Browser browser = admin();

        Document overview = browser.open(address("", ""));
        Document first = browser.follow(overview, ".troubles .rest > a");
        Document second = browser.follow(first, "a[rel=next]");

        assertThat(overview.expectFirst("#verdict").text()).isEqualTo("51 things need a look");
        assertThat(overview.expectFirst(".troubles .rest").text())
                .isEqualTo("Approved bookings that stay unpaid: 46 more. See all 51");
        assertThat(first.select(".warning").eachText())
                .hasSize(50)
                .allMatch(line -> line.matches(".* Since \\d{4}-.*, \\d+ d ago Cancel.*"));
        assertThat(second.select(".warning").eachText())
                .singleElement()
                .asString()
                .contains("450.00 NOK is not paid", "<b>hall 0 of a");
        Document after = browser.confirm(browser.follow(second, ".remedy:containsOwn(Keep it)"), "pays in cash");
        assertThat(after.expectFirst("h1").text()).isEqualTo("Approved bookings that stay unpaid: 50");
        assertThat(browser.open(address("warnings", "&kind=unheard-of")).text()).contains("damaged");
    }

    @Test
    void aRefundThatHasBeenPendingForDaysIsShownUntilTheProviderHasPaidIt() throws Exception {
        String id = paid("stripe", 45_000);
        String refund = app.stripe.refundInDashboard(intent(id), 10_000, "pending");
        sendWebhooks();
        assertThat(warnings()).isEmpty();

        app.sql("update payments.concerns set since = since - interval '3 days'");
        assertThat(warnings())
                .singleElement()
                .asString()
                .contains(id, "refund of 100.00 NOK that stripe has not paid yet");
        app.stripe.changeRefund(refund, "succeeded");
        remedy("Ask again");

        assertThat(warnings()).isEmpty();
    }

    @Test
    void aBookerWhoHasBeenRefundedFromTheBankAndByTheProviderIsBookedAndShown() throws Exception {
        String id = paid("stripe", 45_000);
        sandbox.post(
                "/api/payments/" + payment(id).required("id").asString() + "/refunds",
                Map.of("amount", 45_000, "bankReference", "Giro 7"));
        Providers.refundInDashboard(id, 10_000);
        sendWebhooks();

        assertThat(balances()).containsExactly("bank -45000 NOK", "payable:a 10000 NOK", "receivable:stripe 35000 NOK");
        assertThat(warnings()).hasSize(2).anyMatch(line -> line.contains("may have got 100.00 NOK back twice"));
        remedy("It has paid");
        remedy("Dealt with");
        assertThat(warnings()).isEmpty();
        assertThat(balances()).containsExactly("bank -35000 NOK", "receivable:stripe 35000 NOK");
    }
}
