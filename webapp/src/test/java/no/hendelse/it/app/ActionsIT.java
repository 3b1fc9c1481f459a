package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import no.hendelse.bus.internal.admin.Confirmations;
import no.hendelse.console.pages.Action;
import no.hendelse.it.support.Browser;
import no.hendelse.launcher.demo.StandIn;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Every action goes through a preview, a confirmation and an outcome, here in a browser with no scripts. */
@EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
class ActionsIT extends ApplicationTestBase {
    private static final Set<Action> WITH_SECRET = Set.of(Action.ENDPOINT, Action.ROTATE, Action.TOKEN);

    private Browser browser;
    private Situations situations;

    @BeforeEach
    void logIn() throws Exception {
        browser = admin();
        situations = new Situations(browser);
    }

    @AfterEach
    void tidyUp() throws SQLException {
        situations.close();
    }

    private static List<String> loggedByAdmin() {
        return column("/api/bus/log?operator=admin", "summary");
    }

    private static void assertNothingDoneInSandbox(Action action, Document page) {
        assertThat(page.select("#refusal").text())
                .as("%s: %s", action, page.text())
                .startsWith("Nothing was done.");
        assertThat(page.body().classNames()).contains("env-sandbox");
        assertThat(page.location()).contains("env=sandbox", "do=" + action.id()).doesNotContain("hush");
    }

    @Test
    void eachHappensOnceHoweverOftenItIsPostedAndEveryAnswerHasItsOutcome() throws Exception {
        Map<Action, Document> previews = situations.previews();
        assertThat(loggedByAdmin()).isEmpty();

        for (Action action : Situations.ACTIONS) {
            int before = loggedByAdmin().size();
            List<FutureTask<Document>> clicks = Stream.generate(
                            () -> previews.get(action).clone())
                    .limit(2)
                    .map(tab -> new FutureTask<>(() -> browser.confirm(tab, "because of " + action.id() + ".")))
                    .toList();
            clicks.forEach(click -> new Thread(click).start());
            List<Document> answers = List.of(
                    clicks.get(0).get(), clicks.get(1).get(), browser.confirm(previews.get(action), "once more"));

            List<String> entries = loggedByAdmin();
            assertThat(entries).as(action.id()).hasSize(before + 1);
            assertThat(answers).as(action.id()).allSatisfy(answer -> {
                // A test's entry gets its result a moment later.
                assertThat(entries.get(before))
                        .startsWith(answer.expectFirst("#outcome").text().replaceFirst("\\.$", ""));
                assertThat(answer.select("#refusal")).isEmpty();
                assertThat(answer.body().classNames()).contains("env-sandbox");
                assertThat(answer.select("#secret").text())
                        .isEqualTo(answers.get(0).select("#secret").text());
                assertThat(answer.select("#secret")).hasSize(WITH_SECRET.contains(action) ? 1 : 0);
                assertThat(answer.html().contains("booker@example.com")).isEqualTo(action == Action.REVEAL);
            });
            if (WITH_SECRET.contains(action)) {
                assertThat(app.dump("SANDBOX"))
                        .doesNotContain(answers.get(0).expectFirst("#secret").text());
            }
        }

        assertThat(column("/api/bus/log?operator=admin", "reason"))
                .allMatch(reason -> reason.startsWith("because of "));
        assertThat(loggedByAdmin()).anyMatch(entry -> entry.endsWith("which accepted it with 200"));
        assertThat(situations.receiver.bodies())
                .filteredOn(body -> body.toString().contains("endpoint.test"))
                .hasSize(1);
        assertThat(column("/api/bus/endpoints", "url"))
                .filteredOn(url -> url.contains("/new"))
                .hasSize(1);
        assertThat(column("/api/bus/backfills", "subscriber")).containsOnlyOnce("audit");
        assertThat(browser.open(address("log", "&operator=admin")).select("#log tbody tr"))
                .hasSize(Situations.ACTIONS.size())
                .allSatisfy(row -> assertThat(
                                browser.open(row.expectFirst(".about a").attr("href"))
                                        .select("h1, #problem"))
                        .isNotEmpty());
    }

    @Test
    void eachComesBackToItsPreviewInSandboxWhenTheLoginOrTheFormHasExpired() throws Exception {
        Map<Action, Document> previews = situations.previews();

        for (Action action : Situations.ACTIONS) {
            Document preview = previews.get(action);
            browser.logOut();
            Document login = browser.confirm(preview, "too late");
            Document afterLogin = browser.press(
                    login.expectFirst("button"),
                    Map.of("username", "admin", "password", app.settings.require("ADMIN_PASSWORD")));
            Document forged = browser.press(
                    preview.clone().getElementById("go"), Map.of("reason", "forged", "hendelse_csrf", "0".repeat(32)));

            for (Document page : List.of(afterLogin, forged)) {
                assertNothingDoneInSandbox(action, page);
                assertThat(page.select(action.hasSecretField() ? "#fields [name=url]" : "#go"))
                        .hasSize(1);
            }
        }
        assertThat(loggedByAdmin()).isEmpty();
    }

    @Test
    void aFormConfirmsOnlyItsOwnPreviewWhateverAddressItArrivesAt() throws Exception {
        String own = situations.endpoint("own", "/");
        String other = situations.endpoint("other", "/");
        Document preview = browser.open(address("confirm", "&do=rotate&overlap=1d&id=" + own));
        String address = preview.expectFirst("#confirm").attr("action");

        for (String crossed : List.of(
                address.replace(own, other),
                address.replace("do=rotate", "do=delete"),
                address.replace("env=sandbox", "env=live"))) {
            preview.expectFirst("#confirm").attr("action", crossed);
            assertThat(browser.confirm(preview, "crossed").select("#refusal").text())
                    .isEqualTo("Nothing was done. The form was filled in for another action than this one.");
        }
        assertThat(loggedByAdmin()).isEmpty();
    }

    @Test
    void eachSaysThatNothingWasDoneWhileTheDatabaseIsAway() throws Exception {
        Map<Action, Document> previews = situations.previews();
        Map<Action, Document> answers = new HashMap<>();

        app.services.postgres().stop();
        try {
            for (Action action : Situations.ACTIONS) {
                answers.put(action, browser.confirm(previews.get(action), "in the dark"));
            }
            // Or health could still say UP after the restart, and the node would notice the outage during the next
            // test.
            eventually(() -> assertThat(sandbox.get("/health/ready").body())
                    .contains("\"status\":\"DOWN\"", "\"sandbox-database\":\"DOWN\""));
        } finally {
            app.services.postgres().start();
            eventually(() -> assertThat(sandbox.get("/health/ready").body())
                    .contains("UP")
                    .doesNotContain("DOWN"));
        }

        assertThat(answers).allSatisfy((action, answer) -> {
            assertNothingDoneInSandbox(action, answer);
            assertThat(answer.select("#refusal").text()).contains("database");
            assertNothingDoneInSandbox(
                    action, browser.open(answer.expectFirst("[data-address]").attr("data-address")));
        });
        assertThat(loggedByAdmin()).isEmpty();
    }

    @Test
    void oneThatIsRefusedKeepsItsPreviewAndWhatWasTyped() throws Exception {
        assertThat(situations.previews()).allSatisfy((action, preview) -> {
            boolean needsReason = Set.of(Action.DISCARD, Action.RETIRE, Action.DELETE, Action.REVEAL)
                    .contains(action);
            String reason = needsReason ? " " : "x".repeat(501);

            Document refused = browser.confirm(preview, reason);

            assertNothingDoneInSandbox(action, refused);
            assertThat(refused.select("#refusal").text())
                    .contains(needsReason ? "A reason is needed" : "Reason is longer than the limit");
            assertThat(refused.expectFirst("[name=reason]").val()).isEqualTo(reason);
            assertThat(refused.expectFirst("h1").text())
                    .isEqualTo(preview.expectFirst("h1").text());
            assertThat(browser.confirm(refused, "now with one").select("#outcome"))
                    .hasSize(1);
        });
        assertThat(column("/api/bus/log?operator=admin", "reason"))
                .hasSize(Situations.ACTIONS.size())
                .containsOnly("now with one");
    }

    @Test
    void oneThatSomeoneElseHasDoneHasNothingToDoAndNoLogEntry() throws Exception {
        Map<Action, Document> previews = situations.previews();
        // These make something new each time.
        previews.keySet().removeAll(Set.of(Action.BACKFILL, Action.ENDPOINT, Action.TEST, Action.REVEAL));
        situations.receiver.answering(StandIn.Network.SOUND);

        assertThat(previews).allSatisfy((action, preview) -> {
            browser.press(
                    preview.clone().getElementById("go"), Map.of("reason", "first", "key", Confirmations.newKey()));
            eventually(() -> assertThat(column("/api/bus/deliveries?state=failing", "subscriber"))
                    .hasSize(action.compareTo(Action.RETRY) < 0 ? 1 : 0));

            assertNothingDoneInSandbox(action, browser.confirm(preview, "second"));
        });
        assertThat(column("/api/bus/log?operator=admin", "reason"))
                .hasSize(previews.size())
                .containsOnly("first");
    }

    @Test
    void theApiLogsNothingWhenThereIsNothingToDo() {
        sandbox.post("/api/bus/subscribers/ledger/resume", "");
        Stream.of("pause", "pause", "resume").forEach(verb -> sandbox.post("/api/bus/subscribers/ledger/" + verb, ""));
        Stream.of("replay", "discard", "retry")
                .forEach(verb -> assertThat(
                                sandbox.post("/platform/event-bus/" + verb, Map.of("all", true, "reason", "none"))
                                        .body())
                        .endsWith(":0}"));

        assertThat(logged()).containsExactly("Paused ledger", "Resumed ledger");
    }

    @Test
    void aTickedLetterThatDiesAgainAfterThePreviewIsNotDiscarded() throws Exception {
        String kept = Situations.captureOf(BrokenLedger.paid("a"));
        String discarded = Situations.captureOf(BrokenLedger.paid("b"));
        Document page = browser.open(address("dead-letters", ""));
        page.select("[name=pick]").attr("checked", "checked");
        sandbox.post("/api/bus/subscribers/ledger/pause", "");
        sandbox.post("/platform/event-bus/replay", Map.of("eventId", kept));
        Document preview = browser.press(page.expectFirst("button[value=discard]"), Map.of());
        sandbox.post("/api/bus/subscribers/ledger/resume", "");
        awaitQuiet();

        Document outcome = browser.confirm(preview, "not ours");

        assertThat(preview.expectFirst("h1").text()).isEqualTo("Discard 1 dead letter?");
        assertThat(outcome.expectFirst("#outcome").text()).startsWith("Discarded 1 dead letter");
        assertThat(column("/api/bus/deliveries?state=discarded", "eventId")).containsExactly(discarded);
    }

    @Test
    void aDeletionThatWouldDiscardMoreThanItSaidAsksAgainAndThenAllowsForTraffic() throws Exception {
        String endpoint = situations.failingEndpoint("club");
        Document preview = browser.follow(browser.open(address("endpoint", "&id=" + endpoint)), "#delete");
        Situations.book("club");
        Situations.awaitFailing(endpoint, 2);

        Document again = browser.confirm(preview, "over");
        Situations.book("club");
        Situations.awaitFailing(endpoint, 3);

        assertThat(preview.text()).contains("discards 1 unsettled delivery.");
        assertThat(again.text())
                .contains("Nothing was done", "discards 2 unsettled deliveries, and any more that arrive");
        assertThat(browser.confirm(again, "over").expectFirst("#outcome").text())
                .contains("discarded 3 deliveries");
    }

    @Test
    void ticksOutlastAMistypedTopicAndTheRefusalUsesThePagesWords() throws Exception {
        Document page = browser.open(address("endpoints", ""));
        page.select("[name=cloudEvents], [name=personalData]").attr("checked", "checked");

        Document refused = browser.press(
                page.getElementById("preview"), Map.of("url", situations.receiver.url(), "topics", "webhook.*"));
        Document preview = browser.press(refused.getElementById("preview"), Map.of("topics", "payment.captured"));
        browser.confirm(preview, "");

        assertThat(refused.expectFirst("#problem").text())
                .startsWith("Topics has 'webhook.*'")
                .doesNotContain("providerEvents");
        assertThat(preview.expectFirst("#consequences").text()).contains("CloudEvent", "unmasked");
        assertThat(sandbox.get("/api/bus/endpoints").body())
                .contains("\"format\":\"cloudevents\",\"personalData\":true,\"providerEvents\":false");
    }

    @Test
    void allThatFailForASubscriberOrACauseAreRetriedAtOnceAndAMoveSendsThemWithoutWaiting() throws Exception {
        String one = situations.failingEndpoint("club");
        String other = situations.failingEndpoint("choir");
        Situations.book("club");
        Situations.awaitFailing(one, 2);
        String attempts = "/api/bus/deliveries?state=failing&subscriber=";

        assertThat(sandbox.post("/platform/event-bus/retry", Map.of("all", true, "dryRun", true))
                        .text("retried"))
                .isEqualTo("3");
        assertThat(sandbox.post("/platform/event-bus/retry", Map.of("until", "1h"))
                        .text("retried"))
                .isEqualTo("0");
        assertThat(sandbox.post("/platform/event-bus/retry", Map.of("subscriber", one))
                        .text("retried"))
                .isEqualTo("2");
        eventually(() -> assertThat(column(attempts + one, "attempts")).containsExactly("2", "2"));
        assertThat(column(attempts + other, "attempts")).containsExactly("1");

        Document causes = browser.open(address("deliveries", "&state=failing"));
        assertThat(causes.select(".group .size").eachText()).containsExactly("2", "1");
        assertThat(browser.confirm(browser.follow(causes, ".group .retry"), "")
                        .expectFirst("#outcome")
                        .text())
                .startsWith("Retried 2 failing deliveries for " + one);
        eventually(() -> assertThat(column(attempts + one, "attempts")).containsExactly("3", "3"));

        sandbox.post("/api/bus/endpoints/" + one + "/move", Map.of("url", situations.receiver.url()));
        eventually(() -> assertThat(column("/api/bus/deliveries?subscriber=" + one, "state"))
                .containsExactly("delivered", "delivered"));
        assertThat(column(attempts + other, "attempts")).containsExactly("1");
    }

    @Test
    void aFailingDeliveryIsDiscardedByTheApiOrFromThePageOfFailingOnes() throws Exception {
        String one = situations.failingEndpoint("club");
        String other = situations.failingEndpoint("choir");
        String states = "/api/bus/deliveries?subscriber=";

        assertThat(sandbox.post("/platform/event-bus/discard", Map.of("subscriber", one, "reason", "gone"))
                        .text("discarded"))
                .isEqualTo("0");
        assertThat(sandbox.post(
                                "/platform/event-bus/discard",
                                Map.of("subscriber", one, "state", " Failing", "reason", "gone"))
                        .text("discarded"))
                .isEqualTo("1");
        assertThat(column(states + one, "state")).containsExactly("discarded");
        assertThat(column(states + other, "state")).containsExactly("failing");

        Document causes = browser.open(address("deliveries", "&state=failing"));
        assertThat(browser.confirm(browser.follow(causes, ".group .discard"), "gone too")
                        .expectFirst("#outcome")
                        .text())
                .startsWith("Discarded 1 failing delivery");
        assertThat(column(states + other, "discardReason")).containsExactly("gone too");
    }
}
