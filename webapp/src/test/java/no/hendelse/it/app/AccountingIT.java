package no.hendelse.it.app;

import static no.hendelse.it.app.Accounts.close;
import static no.hendelse.it.app.Accounts.closeAndWait;
import static no.hendelse.it.app.Accounts.payouts;
import static no.hendelse.it.app.Accounts.prepared;
import static no.hendelse.it.app.Accounts.today;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import tools.jackson.databind.JsonNode;

class AccountingIT extends ApplicationTestBase {
    private static String paid(String tenant, String currency) {
        String id = approved("provider", "simulator", "tenantId", tenant, "currency", currency);
        simulate(id, "captured");
        awaitQuiet();
        return id;
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    void aBatchThatIsKilledHalfWayIsRestartedAndPaysNobodyTwice() throws Exception {
        Stream.of("a", "b", "c", "d").forEach(tenant -> paid(tenant, "NOK"));
        paid("a", "EUR");
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("select pg_advisory_lock(hashtext('payout c'))");
            close();
            eventually(() -> assertThat(payouts()).hasSize(3));

            app.killAndRestart();
        }
        // The dead node's lease would take two minutes.
        app.sql(
                "update eventbus.outbox_deliveries set due_at = now() where subscriber = 'batch' and settled_at is null");
        awaitQuiet();

        assertThat(payouts())
                .containsExactly(
                        "a 2000 EUR completed",
                        "a 2000 NOK completed",
                        "b 2000 NOK completed",
                        "c 2000 NOK completed",
                        "d 2000 NOK completed");
        assertThat(
                        app.sql(
                                "LIVE",
                                "select batchstatus from jbatch.jobexecution where fk_jobinstanceid = (select max(jobinstanceid) from jbatch.jobinstance) order by jobexecid"))
                .as("a failed and a completed execution of one instance")
                .containsExactly("4", "5");
        assertThat(app.dump("LIVE")).doesNotContain("payable:a");
        assertThat(column("/api/bus/events?topic=payout.completed", "id")).hasSize(5);
    }

    @Test
    void aRefundAfterAPayoutIsMadeUpBeforeTheNextAndAClosedDayStaysAsItIs() {
        String tenant = "=cmd|' /C calc'!A0";
        String first = paid(tenant, "NOK");
        close();
        awaitQuiet();
        String journal =
                sandbox.get("/api/accounting/journals/" + today() + ".csv").body();

        refund(first, 500);
        close();
        awaitQuiet();
        paid(tenant, "NOK");
        close();
        close();
        awaitQuiet();

        assertThat(payouts()).containsExactly(tenant + " 2000 NOK completed", tenant + " 1500 NOK completed");
        assertThat(sandbox.get("/api/accounting/journals/" + today() + ".csv").body())
                .isEqualTo(journal);
        assertThat(journal.lines())
                .hasSize(5)
                .element(1)
                .asString()
                .contains(",capture,'" + tenant + ",", ",receivable:simulator,20.00,0.00,NOK");
        assertProblem(sandbox.get("/api/accounting/journals/2020-01-01.csv"), 404, "not been closed");
        assertProblem(sandbox.post("/api/accounting/close", Map.of("day", "2999-01-01")), 400, "day");
        assertProblem(sandbox.post("/api/accounting/close", Map.of("day", "01/02/2020")), 400, "day");
    }

    @Test
    void aLivePayoutWaitsForTheBanksReferenceAndIsNotMailedThroughSandboxsServer() throws SQLException {
        app.sql("LIVE", """
                with entry as (
                    insert into ledger.entries (id, kind, reference, tenant_id, amount, currency, created_at)
                    values (gen_random_uuid(), 'CAPTURE', 'by hand', 'live-town', 700, 'NOK', now()) returning id)
                insert into ledger.lines select id, 'receivable:stripe', 700, 0 from entry union all select id, 'payable:live-town', 0, 700 from entry""");
        app.live.post(
                "/api/bus/events",
                Providers.cloudEvent(
                        "subscription.upgraded",
                        Map.of(
                                "tenantId",
                                "live-town",
                                "plan",
                                "plus",
                                "price",
                                Map.of("minor", 1, "currency", "NOK"),
                                "contactEmail",
                                "live@example.com")),
                "Content-Type",
                "application/cloudevents+json");
        Stream.of("2020-01-01", "2020-01-02")
                .forEach(day -> app.live.post("/api/accounting/close", Map.of("day", day)));
        eventually(() ->
                assertThat(app.live.get("/api/accounting/journals").body()).contains("2020-01-01", "2020-01-02"));
        List<JsonNode> payouts =
                app.live.get("/api/ledger/payouts?tenantId=live-town").items();
        assertThat(payouts).singleElement().asString().contains("\"prepared\"");
        String confirm = "/api/ledger/payouts/" + payouts.get(0).required("id").asString() + "/confirm";

        assertThat(atOnce(5, i -> app.live.post(confirm, Map.of("bankReference", "KID 42"))))
                .containsOnly(200);

        assertProblem(app.live.post(confirm, Map.of("bankReference", "KID 43")), 409, "KID 42");
        assertProblem(sandbox.post(confirm, Map.of("bankReference", "KID 42")), 404, "sandbox");
        eventually(() -> assertThat(app.live
                        .get("/api/notifications?recipient=live@example.com")
                        .body())
                .containsOnlyOnce("We have paid you 7.00 NOK"));
        assertThat(app.live.get("/api/ledger/entries").body()).containsOnlyOnce("\"payout\"");
        assertThat(app.live.get("/api/bus/events?topic=notification.mail").items())
                .isEmpty();
    }

    private static String paidWithStripe(String tenant) {
        String id = approved(
                "tenantId", tenant, "currency", "NOK", "start", "2099-03-01T10:00:00Z", "end", "2099-03-01T11:00:00Z");
        Providers.pay(id);
        Providers.sendWebhooks();
        return id;
    }

    private static List<String> statement() {
        return sandbox.get("/api/accounting/statements").items().stream()
                .map(line -> line.required("kind").asString() + " " + line.required("amount"))
                .toList();
    }

    @Test
    void aLostDisputeIsNotPaidOutAWonOneIsAndAnInquiryMovesNoMoney() throws Exception {
        Map<String, String> bookings = Stream.of("lost", "won", "inquiry")
                .collect(Collectors.toMap(tenant -> tenant, AccountingIT::paidWithStripe));
        String lost = app.stripe.dispute(Providers.intent(bookings.get("lost")), 2000, "needs_response");
        String won = app.stripe.dispute(Providers.intent(bookings.get("won")), 1500, "needs_response");
        String inquiry = app.stripe.dispute(Providers.intent(bookings.get("inquiry")), 2000, "warning_needs_response");
        Providers.sendWebhooks();
        assertThat(warnings())
                .hasSize(3)
                .allMatch(line ->
                        line.contains("by " + LocalDate.now(ZoneOffset.UTC).plusDays(7)));
        assertProblem(refund(bookings.get("won"), 100), 409, "chargeback");

        app.stripe.changeDispute(lost, "lost", 0);
        app.stripe.changeDispute(won, "won", 1500);
        Providers.sendWebhooks();
        closeAndWait();

        assertThat(payouts()).containsExactly("inquiry 2000 NOK completed", "won 2000 NOK completed");
        assertThat(books(bookings.get("lost"))).containsExactly("capture 2000", "dispute 2000");
        assertThat(books(bookings.get("won"))).containsExactly("capture 2000", "dispute 1500", "dispute_reversal 1500");
        assertThat(column("/api/notifications?recipient=tenant:lost", "subject"))
                .containsExactly("A payment is disputed", "A dispute was lost");
        assertThat(warnings())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains(inquiry),
                        line -> assertThat(line).contains(bookings.get("lost") + " has lost a chargeback"));
    }

    @Test
    void aDisputeIsBookedFromItsLastEventAloneBeforeItsCaptureOrWithNoEventAtAll() throws SQLException {
        String early = approved("currency", "NOK");
        Providers.pay(early);
        app.stripe.changeDispute(app.stripe.dispute(Providers.intent(early), 700, "needs_response"), "lost", 0);
        List<Runnable> webhooks = Providers.takeWebhooks();
        webhooks.get(webhooks.size() - 1).run();
        String missed = paidWithStripe("a");
        app.stripe.dispute(Providers.intent(missed), 2000, "needs_response");

        assertThat(books(early)).containsExactly("capture 2000", "dispute 700");
        Providers.makeDue("stripe.intent.check");
        assertThat(books(missed)).containsExactly("capture 2000", "dispute 2000");
    }

    @Test
    void aRefundThatStripeHasNotAnsweredIsNotPaidOut() {
        String id = paidWithStripe("a");
        CountDownLatch closed = new CountDownLatch(1);
        app.stripe.use((request, normally) -> {
            if (request.method().equals("POST")) {
                closed.await();
            }
            return normally.get();
        });

        refund(id, 1500);
        closeAndWait();
        closed.countDown();

        assertThat(payouts()).containsExactly("a 500 NOK completed");
    }

    @Test
    void theCloseWaitsForALedgerThatIsBehindAndLeavesOutATenantThatIsStuck() throws Exception {
        Map<String, String> bookings = Stream.of("slow", "stuck", "well")
                .collect(Collectors.toMap(tenant -> tenant, AccountingIT::paidWithStripe));
        app.stripe.use((request, normally) -> StripeStandIn.outage());
        app.sql("""
                create function refuse() returns trigger language plpgsql as $$ begin raise exception 'No room'; end $$;
                create trigger broken before insert on ledger.cancelled_bookings for each row execute function refuse()""");
        cancel(bookings.get("stuck"));
        awaitQuiet();
        BrokenLedger.mend();
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("begin; lock ledger.cancelled_bookings in share mode");
            cancel(bookings.get("slow"));
            closeUntilPayouts();
        }
        awaitQuiet();

        assertThat(payouts()).containsExactly("well 2000 NOK completed");
        assertThat(warnings()).singleElement().asString().contains("no payout for stuck");
        sandbox.post("/platform/event-bus/replay", Map.of("subscriber", "ledger"));
        remedy("Close again");
        assertThat(warnings()).isEmpty();
    }

    @Test
    void aPayoutThatIsNoLongerCoveredHoldsTheNextUntilItIsWithdrawn() throws Exception {
        String first = paid("a", "NOK");
        String payout = prepared(2000);

        cancel(first);
        awaitQuiet();

        assertThat(payouts()).containsExactly("a 2000 NOK uncovered");
        assertProblem(sandbox.post(payout + "/confirm", Map.of("bankReference", "KID 1")), 409, "alreadyPaid");
        String second = paid("a", "NOK");
        assertThat(payouts()).containsExactly("a 2000 NOK prepared");
        refund(second, 500);
        closeAndWait();
        assertThat(payouts()).containsExactly("a 2000 NOK uncovered");
        assertThat(warnings()).singleElement().asString().contains("20.00 NOK to a is uncovered");
        assertProblem(sandbox.post(payout + "/withdraw", ""), 400, "reason");

        remedy("Withdraw");
        closeAndWait();

        assertThat(payouts()).containsExactly("a 2000 NOK withdrawn", "a 1500 NOK completed");
        assertProblem(sandbox.post(payout + "/confirm", Map.of("bankReference", "KID 1")), 409, "withdrawn");
        assertThat(sandbox.post(payout + "/withdraw", Map.of("reason", "again")).text("withdrawnBecause"))
                .isEqualTo("looked into");
    }

    @Test
    void aPayoutIsNotConfirmedWhileTheLedgerLacksItsTenantsEvents() throws Exception {
        String booking = paid("a", "NOK");
        String confirm = prepared(2000) + "/confirm";
        sandbox.post("/api/bus/subscribers/ledger/pause", "");
        try {
            cancel(booking);

            assertProblem(sandbox.post(confirm, Map.of("bankReference", "KID 1")), 409, "may be uncovered");
        } finally {
            sandbox.post("/api/bus/subscribers/ledger/resume", "");
        }
    }

    @Test
    void theCloseWaitsForADisputeWhoseWebhookIsStoredAndNotHandled() throws Exception {
        app.stripe.dispute(Providers.intent(paidWithStripe("a")), 1500, "needs_response");
        // So that only the webhook tells of it.
        app.stripe.balance.reset(amount -> 0, 100);
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("begin; lock payments.disputes in share mode");
            Providers.takeWebhooks().forEach(Runnable::run);
            closeUntilPayouts();
        }
        awaitQuiet();

        assertThat(payouts()).containsExactly("a 500 NOK completed");
    }

    /** Returns while the close is at the step of the payouts. */
    private static void closeUntilPayouts() {
        close();
        // The server makes its tables at the first job.
        eventually(() -> assertThat(app.sql("LIVE", "select to_regclass('jbatch.stepthreadexecution')"))
                .doesNotContainNull());
        eventually(() -> assertThat(app.sql(
                        "LIVE",
                        "select stepname from jbatch.stepthreadexecution where endtime is null and batchstatus = 1"))
                .contains("payouts"));
    }

    @Test
    void anUncoveredPayoutThatTheBankHasPaidIsBookedAndMadeUpFromTheNext() throws Exception {
        String first = paid("a", "NOK");
        String payout = prepared(2000);
        refund(first, 500);
        awaitQuiet();

        assertThat(sandbox.post(payout + "/confirm", Map.of("bankReference", "KID 1", "alreadyPaid", true))
                        .text("state"))
                .isEqualTo("completed");
        paid("a", "NOK");
        closeAndWait();

        assertThat(payouts()).containsExactly("a 2000 NOK completed", "a 1500 NOK completed");
        assertProblem(sandbox.post(payout + "/withdraw", Map.of("reason", "no")), 409, "completed");
    }

    @Test
    void aStatementHasRefundsAndNoSuspense() {
        refund(paid("a", "NOK"), 500);
        String mismatched = approved("tenantId", "a");
        stripeSends(succeeded(mismatched, 7, "usd"));

        assertThat(statement()).containsExactly("sale 2000", "refund 500");
    }

    @Test
    void aJournalComesInItsLocaleAndWholeOrNotAtAll() throws Exception {
        paid("Bø", "NOK");
        closeAndWait();
        String journal = "/api/accounting/journals/" + today() + ".csv";

        assertThat(sandbox.get(journal + "?locale=nb-NO").body().lines())
                .hasSize(5)
                .element(1)
                .asString()
                .contains(";capture;Bø;")
                .endsWith(";20,00;0,00;NOK");
        assertProblem(sandbox.get(journal + "?locale=norsk"), 400, "locale");

        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("begin; lock ledger.journal_entries");
            FutureTask<Client.Reply> download = new FutureTask<>(() -> sandbox.get(journal));
            new Thread(download).start();
            eventually(() -> assertThat(
                            app.sql(
                                    "select pg_terminate_backend(pid) from pg_stat_activity where wait_event_type = 'Lock' and query like '%journal_entries%'"))
                    .isNotEmpty());
            assertProblem(download.get(), 503, "database");
        }
        eventually(() -> assertThat(sandbox.get("/health/ready").body()).doesNotContain("DOWN"));
    }
}
