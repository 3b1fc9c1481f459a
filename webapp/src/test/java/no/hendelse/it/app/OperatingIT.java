package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Shell;
import no.hendelse.launcher.demo.Client;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** From a failing subscriber to the console and back. The ledger is made to fail by a trigger on its table. */
class OperatingIT extends ApplicationTestBase {
    private static final String OVERVIEW = "/platform/event-bus?env=sandbox";
    private static final String DEAD_LETTERS = "/platform/event-bus/dead-letters?env=sandbox";
    private static final String REPLAY = "/platform/event-bus/replay";
    private static final String MARKUP = "<script>alert(1)</script>";

    private Browser browser;

    @BeforeEach
    void breakTheLedgerForOneTenant() throws SQLException, IOException {
        app.sql("""
                create sequence calls;
                create function refuse() returns trigger language plpgsql as $$
                begin perform nextval('calls'); raise exception 'No room for %', new.tenant_id; end $$;
                create trigger broken before insert on ledger.entries
                    for each row when (new.tenant_id <> 'north-town') execute function refuse()""");
        browser = new Browser(app.settings.url());
        browser.logIn(OVERVIEW, app.settings.require("ADMIN_PASSWORD"));
    }

    @AfterEach
    void mendTheLedger() throws SQLException {
        app.sql("drop function if exists refuse cascade; drop sequence if exists calls");
    }

    private static String paid(String tenant) {
        String id = approved("provider", "simulator", "tenantId", tenant);
        simulate(id, "captured");
        awaitQuiet();
        return id;
    }

    @Test
    void aFailingSubscriberDiesShowsOnBothPagesAndIsDeliveredByTheDocumentedCurl() throws Exception {
        String stuck = paid(MARKUP);
        String other = paid("north-town");

        assertThat(app.sql("select last_value from calls")).containsExactly("6");
        assertThat(column("/api/bus/deliveries?state=dead&subscriber=ledger", "attempts"))
                .containsExactly("6");
        assertThat(state(stuck)).isEqualTo("paid");
        assertThat(entries(stuck)).isEmpty();
        assertThat(entries(other)).hasSize(1);
        assertThat(browser.open(OVERVIEW)
                        .expectFirst("#topics tbody tr")
                        .select("td")
                        .eachText())
                .endsWith("0", "0", "0", "1")
                .first()
                .asString()
                .startsWith("payment.captured");
        Document page = browser.open(DEAD_LETTERS);
        assertThat(page.expectFirst("#opened .error").text()).contains("No room for " + MARKUP);
        assertThat(page.expectFirst("#payload").text()).contains(stuck, MARKUP);
        assertThat(page.select("#opened details")).hasSize(6);
        assertThat(page.select("script").outerHtml()).doesNotContain("alert(1)");
        assertThat(sandbox.get("/metrics").body())
                .contains("hendelse_deliveries{environment=\"sandbox\",state=\"dead\",topic=\"payment.captured\"} 1");
        assertThat(app.live.get("/metrics").body()).contains("jvm_").doesNotContain("sandbox");

        mendTheLedger();
        String answer = Shell.run(
                """
                curl -X POST http://localhost:9080/platform/event-bus/replay \\
                  -H "Authorization: Bearer $TOKEN" \\
                  -d '{"topic":"payment.captured","since":"24h"}'""".replace("http://localhost:9080", app.settings.url()),
                Map.of("TOKEN", app.settings.require("SANDBOX_TOKEN")));

        assertThat(answer).isEqualTo("{\"replayed\":1}");
        awaitQuiet();
        assertThat(entries(stuck)).hasSize(1);
        assertThat(browser.open(DEAD_LETTERS).text()).contains("No dead letters");
    }

    @Test
    void theButtonsActOnTheDeadLetterThatWasShown() throws Exception {
        String first = paid("a");
        Document shown = browser.open(DEAD_LETTERS);
        String second = paid("b");
        mendTheLedger();
        browser.open("/platform/event-bus/dead-letters?env=live");

        Document after = browser.press(shown.getElementById("one:replay"), Map.of());

        assertThat(after.expectFirst("#outcome").text()).isEqualTo("1 dead letter was replayed.");
        awaitQuiet();
        assertThat(entries(first)).hasSize(1);
        assertThat(browser.press(after.getElementById("drop:discard"), Map.of("reason", " "))
                        .expectFirst("#messages")
                        .text())
                .contains("reason is needed");
        assertThat(browser.press(after.getElementById("drop:discard"), Map.of("reason", "Bokført for hånd"))
                        .text())
                .contains("No dead letters");
        assertThat(column("/api/bus/deliveries?state=discarded", "discardReason"))
                .containsExactly("Bokført for hånd");
        assertThat(entries(second)).isEmpty();
        assertThat(browser.press(shown.getElementById("one:replay"), Map.of())
                        .expectFirst("#outcome")
                        .text())
                .startsWith("Nothing changed");
    }

    @Test
    void replayAllSaysHowMany() throws Exception {
        paid("a");
        paid("b");
        mendTheLedger();

        Document after = browser.press(browser.open(DEAD_LETTERS).getElementById("all:replay"), Map.of());

        assertThat(after.expectFirst("#outcome").text()).isEqualTo("2 dead letters were replayed.");
        assertThat(browser.open(DEAD_LETTERS + "&topic=a%00b").text()).contains("topic contains the character U+0000");
    }

    @Test
    void aFormWithoutItsTokenDoesNothing() throws Exception {
        paid("a");

        Document refused = browser.press(
                browser.open(DEAD_LETTERS).getElementById("drop:discard"),
                Map.of("reason", "forged", "hendelse_csrf", "0".repeat(32)));

        assertThat(column("/api/bus/deliveries?state=dead", "subscriber")).containsExactly("ledger");
        assertThat(refused.text()).contains("had expired");
    }

    @Test
    void filtersPickByTimeOfDeathAndRefuseWhatTheyDoNotKnow() throws SQLException {
        paid("a");
        app.sql("update eventbus.outbox_events set created_at = now() - interval '31 hours'");
        Function<Map<String, Object>, String> count = filter -> {
            Map<String, Object> dry = new HashMap<>(filter);
            dry.put("dryRun", true);
            return sandbox.post(REPLAY, dry).text("replayed");
        };

        assertThat(count.apply(Map.of("since", "24h"))).isEqualTo("1");
        assertThat(count.apply(Map.of("until", "PT1H"))).isEqualTo("0");
        assertThat(count.apply(Map.of("since", "2020-01-01", "subscriber", " Ledger ")))
                .isEqualTo("1");
        assertThat(count.apply(Map.of("subscriber", "bookings"))).isEqualTo("0");
        assertThat(count.apply(Map.of("topic", "booking.created"))).isEqualTo("0");
        assertThat(count.apply(Map.of("eventId", "evt_sandbox_other"))).isEqualTo("0");
        assertProblem(sandbox.post(REPLAY, "{}"), 400, "at least one");
        assertProblem(sandbox.post(REPLAY + "?dryRun=true", Map.of("all", true)), 400, "not in the URL");
        assertProblem(
                sandbox.post(REPLAY, Map.of("topic", "payment.capture")), 400, "topic 'payment.capture' is unknown");
        assertProblem(sandbox.post(REPLAY, Map.of("subscriber", "legder")), 400, "subscriber 'legder' is unknown");
        assertProblem(sandbox.post(REPLAY, Map.of("since", "yesterday")), 400, "since");
        assertProblem(sandbox.post("/platform/event-bus/discard", Map.of("all", true)), 400, "reason");
        assertThat(app.sql("select last_value from calls")).containsExactly("6");
        assertThat(sandbox.post("/platform/event-bus/discard", Map.of("all", true, "reason", "test"))
                        .text("discarded"))
                .isEqualTo("1");
    }

    @Test
    void theTokenAloneDecidesTheEnvironment() throws IOException {
        String id = paid("a");
        String event = column("/api/bus/events", "id").get(0);

        assertThat(app.live.get("/api/bookings/" + id + "?env=sandbox").status())
                .isEqualTo(404);
        assertThat(app.live.get("/api/bus/events/" + event).status()).isEqualTo(404);
        assertThat(app.live.post(REPLAY, Map.of("all", true)).text("replayed")).isEqualTo("0");
        assertThat(browser.open("/platform/event-bus?env=live")
                        .expectFirst("#dead")
                        .text())
                .isEqualTo("0");
        assertThat(sandbox.get("/platform/event-bus?env=live").status()).isEqualTo(302);
        assertThat(sandbox.get("/platform/event-bus/dead-letters.xhtml?env=live")
                        .status())
                .isEqualTo(302);
    }

    @Test
    void nothingIsOpenWithoutTheRightLogin() throws IOException {
        Client stranger = new Client(app.settings.url(), "guess");
        Stream.of("/api/bookings", "/api/bus/topics", "/metrics")
                .forEach(path -> assertProblem(stranger.get(path), 401, "Bearer"));
        assertProblem(stranger.post(REPLAY, Map.of("all", true)), 401, "Bearer");
        Stream.of(
                        "/faces/platform/event-bus.xhtml",
                        "/platform/event-bus.jsf",
                        "/platform/event-bus/dead-letters.faces")
                .forEach(
                        path -> assertThat(stranger.get(path).status()).as(path).isIn(302, 404));
        assertThat(new Browser(app.settings.url()).logIn(DEAD_LETTERS, "guess").text())
                .contains("password is wrong");
        assertThat(browser.open("/api/bookings").text()).contains("401");
        assertThat(browser.open(REPLAY + "/more").text()).contains("401");
        assertThat(browser.open("/metrics").text()).contains("jvm_");

        browser.press(browser.open(DEAD_LETTERS).expectFirst("header button"), Map.of());

        assertThat(browser.open(OVERVIEW).select("input[type=password]")).hasSize(1);
    }
}
