package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.launcher.Services;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AccountingIT extends ApplicationTestBase {
    private final String today = LocalDate.now(ZoneOffset.UTC).toString();

    private static String paid(String tenant, String currency) {
        String id = approved("provider", "simulator", "tenantId", tenant, "currency", currency);
        simulate(id, "captured");
        awaitQuiet();
        return id;
    }

    private void close() {
        assertThat(sandbox.post("/api/accounting/close", Map.of("day", today)).status())
                .isEqualTo(202);
    }

    private static List<String> payouts() {
        return sandbox.get("/api/ledger/payouts").items().stream()
                .map(payout -> Stream.of("tenantId", "amount", "currency", "state")
                        .map(field -> payout.required(field).asString())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void aBatchThatIsKilledHalfWayIsRestartedAndPaysNobodyTwice() throws Exception {
        Stream.of("a", "b", "c", "d").forEach(tenant -> paid(tenant, "NOK"));
        paid("a", "EUR");
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("select pg_advisory_lock(hashtext('payout cNOK'))");
            close();
            eventually(() -> assertThat(payouts()).hasSize(3));

            app.killAndRestart();
        }
        // The dead node's lease would take two minutes.
        app.sql(
                "update eventbus.outbox_deliveries set due_at = now(), unsent = true where subscriber = 'batch' and settled_at is null");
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
                sandbox.get("/api/accounting/journals/" + today + ".csv").body();

        refund(first, 500);
        close();
        awaitQuiet();
        paid(tenant, "NOK");
        close();
        close();
        awaitQuiet();

        assertThat(payouts()).containsExactly(tenant + " 2000 NOK completed", tenant + " 1500 NOK completed");
        assertThat(sandbox.get("/api/accounting/journals/" + today + ".csv").body())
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
}
