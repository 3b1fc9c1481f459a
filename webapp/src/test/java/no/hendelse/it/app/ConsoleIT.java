package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static no.hendelse.it.app.BrokenLedger.paid;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.it.support.Browser;
import no.hendelse.launcher.demo.StripeStandIn;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The console's pages, as a browser with no scripts sees them. */
class ConsoleIT extends ApplicationTestBase {
    private static final String MARKUP = "\"'><img src=x id=injected>#{7*191}";

    private Browser browser;

    @BeforeEach
    void logIn() throws Exception {
        BrokenLedger.begin();
        browser = admin();
    }

    @AfterEach
    void mendTheLedger() throws SQLException {
        BrokenLedger.mend();
    }

    private Document open(String page, String query) throws IOException {
        return browser.open(address(page, query));
    }

    @Test
    void afterTenAreDiscardedFiveMoreFormOneGroupAndOnlyTheyAreReplayed() throws Exception {
        List<String> discarded = Crowd.results(IntStream.range(0, 10).boxed().toList(), i -> paid("club-" + i));
        assertThat(browser.confirm(browser.follow(open("dead-letters", ""), ".group .discard"), "Bokført for hånd")
                        .expectFirst("#outcome")
                        .text())
                .startsWith("Discarded 10 dead letters");
        List<String> dead =
                IntStream.range(10, 15).mapToObj(i -> paid("club-" + i)).toList();

        Document page = open("dead-letters", "");
        assertThat(page.select(".group .size").eachText()).containsExactly("5");
        assertThat(page.select("#letters tbody tr")).hasSize(5);
        assertThat(open("", "").expectFirst("#dead").text()).isEqualTo("5");
        assertThat(open("", "").expectFirst("#topics tbody tr").text())
                .contains("payment.captured")
                .endsWith("Pending 0 Failing 0 Held 0 Dead 5");
        assertThat(column("/api/bus/causes", "count")).containsExactly("5");
        assertThat(column("/api/bus/topics", "dead")).containsOnly("0", "5");
        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .hasSize(5)
                .doesNotHaveDuplicates();
        assertThat(sandbox.get("/metrics").body())
                .contains(
                        "hendelse_deliveries{environment=\"sandbox\",state=\"dead\",subscriber=\"ledger\",topic=\"payment.captured\"} 5");

        mendTheLedger();
        Document preview = open("confirm", "&do=replay&all=true&back=dead-letters");
        assertThat(preview.expectFirst("h1").text()).isEqualTo("Replay 5 dead letters?");
        browser.confirm(preview, "");

        awaitQuiet();
        assertThat(column("/api/ledger/entries", "bookingId"))
                .containsExactlyInAnyOrderElementsOf(dead)
                .doesNotContainAnyElementsOf(discarded);
        assertThat(column("/api/bus/deliveries?state=discarded", "discardReason"))
                .hasSize(10)
                .containsOnly("Bokført for hånd");
        assertThat(open("", "").expectFirst("#verdict").text()).isEqualTo("10 things need a look");
        assertThat(warnings()).allMatch(line -> line.contains("ledger never handled the payment.captured"));
    }

    @Test
    void anActionKeepsToWhatItsPreviewCountedAndToItsOwnTabsEnvironment() throws Exception {
        String first = paid("a1");
        Document preview = browser.follow(open("dead-letters", ""), ".group .discard");
        String second = paid("a2");
        browser.open("/platform/event-bus/dead-letters?env=live");

        assertThat(browser.confirm(preview, " ").expectFirst("#refusal").text()).contains("reason is needed");
        browser.confirm(preview, "a test payment");

        assertThat(column("/api/bus/deliveries?state=discarded", "key")).containsExactly(first);
        assertThat(column("/api/bus/deliveries?state=dead", "key")).containsExactly(second);

        assertThat(open("log", "").expectFirst("#log tbody tr").text())
                .contains("admin", "Discarded 1 dead letter", "a test payment");
        assertThat(browser.open("/platform/event-bus/log?env=live").text()).doesNotContain("a test payment");
    }

    @Test
    void aClickOnATenantNarrowsThePageAndItsButtonsToThatTenant() throws Exception {
        List<String> ids =
                Stream.of("club-1", "club-2", "club-1").map(BrokenLedger::paid).toList();
        mendTheLedger();

        Document page = browser.follow(open("dead-letters", ""), "#letters .tenant a:contains(club-2)");
        Document preview = browser.follow(page, ".group .replay");
        browser.confirm(preview, "");

        awaitQuiet();
        assertThat(page.expectFirst("#summary").text()).isEqualTo("1 dead letter, 1 cause");
        assertThat(preview.text()).contains("only those of the tenant club-2");
        assertThat(logged()).singleElement().asString().contains("1 dead letter of the tenant club-2");
        assertThat(column("/api/ledger/entries", "bookingId")).containsExactly(ids.get(1));
        assertThat(column("/api/bus/deliveries?state=dead", "tenantId")).containsExactly("club-1", "club-1");
        assertThat(open("deliveries", "&tenantId=club-2")
                        .select("#deliveries .tenant")
                        .eachText())
                .containsOnly("Tenant club-2");
    }

    @Test
    void aSelectionIsReplayedAndAnEmptyOneIsNotTakenForAll() throws Exception {
        List<String> ids = Stream.of("a1", "a2", "a3").map(BrokenLedger::paid).toList();
        mendTheLedger();
        Document page = open("dead-letters", "");

        assertThat(browser.press(page.expectFirst("button[value=replay]"), Map.of())
                        .expectFirst("#problem")
                        .text())
                .isEqualTo("Nothing was selected.");
        page.select("[name=pick]").subList(0, 2).forEach(box -> box.attr("checked", true));
        browser.confirm(browser.press(page.expectFirst("button[value=replay]"), Map.of()), "");

        awaitQuiet();
        assertThat(column("/api/ledger/entries", "bookingId")).containsExactlyInAnyOrderElementsOf(ids.subList(1, 3));
    }

    @Test
    void markupInAPayloadAKeyAnErrorOrAUrlStaysText() throws Exception {
        paid(MARKUP);
        stripeSends(StripeStandIn.event(
                "payment_intent.created",
                false,
                Map.of(
                        "id",
                        MARKUP,
                        "client_secret",
                        "pi_1_secret_hush",
                        "db_password",
                        "a\"hush",
                        "url",
                        "https://example.com/?client_secret=hush")));
        String typed = URLEncoder.encode(MARKUP, UTF_8);
        Document dead = open("dead-letters", "");
        Document event = browser.follow(dead, "#letters a");
        Document webhook = browser.follow(open("events", "&topic=webhook.stripe.received"), "#events a");
        Document preview = browser.follow(dead, ".group .discard");

        List<Document> pages = List.of(
                dead,
                event,
                webhook,
                preview,
                browser.confirm(browser.follow(webhook, "#reveal"), MARKUP),
                open("events", "&q=" + typed),
                open("events", "&topic=" + typed),
                open("deliveries", "&state=dead"),
                open("catalog", "&producer=" + typed),
                open("event", "&id=" + typed),
                open("confirm", "&do=token&right=read&name=" + typed + "&back=" + typed),
                open("log", ""));

        assertThat(pages).allSatisfy(page -> {
            assertThat(page.text()).as(page.location()).contains(MARKUP);
            assertThat(page.select("#injected")).isEmpty();
            assertThat(page.html()).doesNotContain("hush");
            assertThat(page.connection().response().header("Content-Security-Policy"))
                    .contains("script-src 'nonce-");
        });
        assertThat(open("dead-letters", "&topic=a%00b").text()).contains("Topic contains the character U+0000");
    }

    @Test
    void personalDataShowsOnlyInTheAnswerToALoggedReveal() throws Exception {
        approved("provider", "simulator");
        Document event = browser.follow(open("events", "&topic=booking.created"), "#events a");
        assertThat(event.html()).doesNotContain("booker@example.com");

        assertThat(browser.confirm(browser.follow(event, "#reveal"), "The booker rang")
                        .expectFirst("#payload")
                        .text())
                .contains("booker@example.com");

        assertThat(browser.follow(open("events", "&topic=booking.created"), "#events a")
                        .html())
                .doesNotContain("booker@example.com");
        assertThat(open("log", "").expectFirst("#log tbody tr").text())
                .contains("admin", "Revealed evt_sandbox_", "The booker rang");
        sandbox.get("/api/bus/events?reveal=true&reason=audit");
        assertThat(open("log", "").expectFirst("#log tbody tr").text())
                .contains("sandbox-token", "Revealed 6 events", "audit");
    }

    @Test
    void theChainOfCausesRunsFromTheWebhookToTheLedgerAndAMismatchWarns() throws Exception {
        String id = approved();
        stripeSends(succeeded(id, 1999, "usd"));

        Document overview = open("", "");
        assertThat(overview.expectFirst(".troubles .warning").text()).contains(id, "20.00 USD", "19.99 USD");
        Document captured = browser.follow(
                browser.follow(overview, ".troubles .warning > a"), "#events tr:contains(payment.captured) a");

        assertThat(captured.select(".diagram .box").eachText())
                .satisfiesExactly(
                        box -> assertThat(box).startsWith("webhook.stripe.received"),
                        box -> assertThat(box).startsWith("payment.captured").contains("ledger: delivered"),
                        box -> assertThat(box).startsWith("notification.mail"));
        assertThat(captured.select(".diagram .edge")).hasSize(2);
        assertThat(open("catalog", "").select(".diagram .edge").eachText())
                .contains("bookings feeds ledger: booking.cancelled");
        assertThat(open("catalog", "&topic=payment.captured")
                        .expectFirst("#schema")
                        .text())
                .contains("intentId");
        eventually(
                () -> assertThat(open("", "").select(".chart.delivered rect")).isNotEmpty());
    }

    @Test
    void aFormWithoutItsTokenOrSentAsALinkDoesNothing() throws Exception {
        paid("a");
        Document preview = browser.follow(open("dead-letters", ""), ".group .discard");

        Document linked = browser.press(
                preview.clone().getElementById("confirm").attr("method", "get").getElementById("go"),
                Map.of("reason", "forged"));
        Document refused = browser.press(
                preview.getElementById("go"), Map.of("reason", "forged", "hendelse_csrf", "0".repeat(32)));

        assertThat(column("/api/bus/deliveries?state=dead", "subscriber")).containsExactly("ledger");
        assertThat(List.of(linked, refused)).allMatch(page -> page.text().contains("Nothing was done"));
    }
}
