package no.hendelse.it.app;

import static no.hendelse.it.app.Accounts.balances;
import static no.hendelse.it.app.Accounts.closeAndAwaitQuiet;
import static no.hendelse.it.app.Accounts.paid;
import static no.hendelse.it.app.Accounts.payouts;
import static no.hendelse.it.app.Accounts.today;
import static no.hendelse.it.app.Providers.intent;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;

/** The day's batch reads the providers' balances, so that the books say what the providers and the bank hold. */
class ReconciliationIT extends ApplicationTestBase {

    private static final long PRICE = 45_000;

    @Test
    void feesAndSettlementsAreBookedOncePageByPageAndFromWhereTheLastReadingEnded() throws Exception {
        app.stripe.balance.reset(amount -> 1280, 2);
        app.vipps.ledger.reset(2);
        Stream.of("stripe", "stripe", "vipps").forEach(provider -> paid(provider, PRICE));
        app.stripe.balance.add("stripe_fee", -40);
        app.stripe.balance.settle();
        app.vipps.ledger.settle(900);
        paid("stripe", PRICE);

        closeAndAwaitQuiet();
        List<String> requests = new CopyOnWriteArrayList<>();
        Stream.of(app.stripe, app.vipps)
                .forEach(provider -> provider.use((request, normally) -> {
                    requests.add(String.valueOf(request.uri().getQuery()));
                    return normally.get();
                }));
        closeAndAwaitQuiet();

        assertThat(balances())
                .containsExactly(
                        "bank -48500 NOK", "fees:stripe 3880 NOK", "fees:vipps 900 NOK", "receivable:stripe 43720 NOK");
        assertThat(payouts()).containsExactly("a 180000 NOK completed");
        assertThat(requests).anyMatch(query -> query.contains("created[gte]")).contains("cursor=+/2");
        assertThat(sandbox.get("/api/accounting/journals/" + today() + ".csv").body())
                .contains(",fee,,,stripe:txn_", ",settlement,,,vipps:payout-scheduled:");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aPaymentInEurosThatArrivesAsKronerLeavesNoEurosReceivable() {
        String id = approved("currency", "EUR", "amount", 4000);
        Providers.pay(id);
        sendWebhooks();
        refund(id, 1000);
        sendWebhooks();
        app.stripe.changeDispute(app.stripe.dispute(intent(id), 1000, "needs_response"), "lost", 400);

        closeAndAwaitQuiet();

        assertThat(balances())
                .containsExactly(
                        "bank -2400 EUR",
                        "exchange:stripe 2400 EUR",
                        "exchange:stripe -26400 NOK",
                        "receivable:stripe 26400 NOK");
    }

    @Test
    void aChargebackAtVippsIsTakenFromTheTenantWhoseBookingAndDebtAreShownAndMayComeTwice() throws Exception {
        String id = paid("vipps", PRICE);
        closeAndAwaitQuiet();
        app.vipps.ledger.add("retained-disputed-capture", -PRICE, intent(id));
        app.vipps.ledger.add("returned-disputed-capture", PRICE, intent(id));
        app.vipps.ledger.add("retained-disputed-capture", -PRICE, intent(id));

        closeAndAwaitQuiet();

        assertThat(books(id))
                .containsExactly("capture 45000", "dispute 45000", "dispute_reversal 45000", "dispute 45000");
        assertThat(warnings())
                .hasSize(2)
                .anyMatch(line -> line.contains(id + " has lost a chargeback"))
                .anyMatch(line -> line.contains("The tenant a owes 450.00 NOK"));
        remedy("Cancel the booking");
        remedy("Write it off");
        assertThat(state(id)).isEqualTo("cancelled");
        assertThat(balances()).containsExactly("bank -45000 NOK", "losses 45000 NOK");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void theSalesThatARestoreHasLostAndALineOfAnUnknownKindAreBookedAndShown() throws Exception {
        String atVipps = intent(paid("vipps", PRICE));
        String atStripe = paid("stripe", 30_000);
        empty("SANDBOX");
        app.stripe.balance.add("climate_order_purchase", -100);

        closeAndAwaitQuiet();

        assertThat(balances())
                .containsExactly(
                        "receivable:stripe 29900 NOK",
                        "receivable:vipps 45000 NOK",
                        "suspense:a -30000 NOK",
                        "unmatched:stripe 100 NOK",
                        "unmatched:vipps -45000 NOK");
        assertThat(warnings())
                .hasSize(3)
                .anyMatch(line -> line.contains(atStripe + " of a was paid 300.00 NOK"))
                .anyMatch(line ->
                        line.contains("450.00 NOK has come onto the balance at vipps (capture), for " + atVipps))
                .anyMatch(
                        line -> line.contains("1.00 NOK has gone off the balance at stripe (climate_order_purchase)"));
        app.vipps.refund(atVipps, PRICE, null);
        remedy("Refund");
        closeAndAwaitQuiet();
        remedy("Dealt with");
        assertThat(warnings()).isEmpty();
        assertThat(balances()).containsExactly("receivable:stripe -100 NOK", "unmatched:stripe 100 NOK");
    }

    @Test
    void aRefundThatIsReadBeforeItsLostSaleEndsUpWithThatSale() throws Exception {
        app.stripe.balance.reset(amount -> 0, 1);
        String id = paid("stripe", PRICE);
        Providers.refundInDashboard(id, 5000);
        empty("SANDBOX");

        closeAndAwaitQuiet();

        assertThat(balances()).containsExactly("receivable:stripe 40000 NOK", "suspense:a -40000 NOK");
        assertThat(warnings()).singleElement().asString().contains("in suspense");
    }

    @Test
    void aKeyThatMayNotReadGivesOneWarningAndStopsNoPayout() throws Exception {
        app.stripe.balance.reset(amount -> 1280, 100);
        paid("stripe", PRICE);
        app.stripe.use((request, normally) -> StripeStandIn.refusal(403, "needs rak_balance_read"));
        app.vipps.use((request, normally) ->
                request.line().contains("/ledgers") ? VippsStandIn.problem(403, "Forbidden") : normally.get());

        closeAndAwaitQuiet();
        closeAndAwaitQuiet();

        assertThat(payouts()).containsExactly("a 45000 NOK completed");
        assertThat(column("/api/bus/deliveries?state=dead", "lastError")).isEmpty();
        assertThat(warnings())
                .satisfiesExactly(
                        stripe -> assertThat(stripe).contains("balance at stripe cannot be read", "rak_balance_read"),
                        vipps -> assertThat(vipps).contains("balance at vipps cannot be read", "Report API"));
        Stream.of(app.stripe, app.vipps).forEach(provider -> provider.use(StandIn.Network.SOUND));
        remedy("Read it again");
        remedy("Read it again");
        assertThat(warnings()).isEmpty();
        assertThat(balances()).contains("fees:stripe 1280 NOK");
    }

    @Test
    void aSaleJustAfterMidnightInOsloFallsInTheNewYear() throws SQLException {
        app.sql("""
                with entry as (
                    insert into ledger.entries (id, kind, reference, tenant_id, amount, currency, created_at)
                    select gen_random_uuid(), 'CAPTURE', at, 'a', 700, 'NOK', at::timestamptz
                    from unnest('{2020-12-31T22:59:59Z, 2020-12-31T23:30:00Z}'::text[]) at returning id)
                insert into ledger.lines select id, 'receivable:simulator', 700, 0 from entry union all select id, 'suspense:a', 0, 700 from entry""");

        for (String day : List.of("2020-12-31", "2021-01-01")) {
            sandbox.post("/api/accounting/close", Map.of("day", day));
            awaitQuiet();
        }

        assertThat(column("/api/accounting/journals", "entries")).containsExactly("1", "1");
        assertThat(sandbox.get("/api/accounting/journals/2021-01-01.csv").body())
                .contains("2020-12-31 23:30:00");
    }
}
