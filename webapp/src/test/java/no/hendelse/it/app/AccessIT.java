package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.it.support.Browser;
import no.hendelse.launcher.demo.Client;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

/** Who gets in, and what each may do. */
class AccessIT extends ApplicationTestBase {
    private static final String OVERVIEW = "/platform/event-bus?env=sandbox";
    private static final String TOKENS = "/platform/event-bus/tokens?env=sandbox";
    private static final String REPLAY = "/platform/event-bus/replay";

    private static String create(Browser browser, String name, String right) throws IOException {
        Document page = browser.open(TOKENS);
        page.expectFirst("[name=right][value=" + right + "]").attr("checked", true);
        return browser.confirm(browser.press(page.getElementById("preview"), Map.of("name", name)), "")
                .expectFirst("#secret")
                .text();
    }

    /** The statuses of reading, revealing, replaying and listing bookings. */
    private static List<Integer> tries(String token) {
        Client client = new Client(app.settings.url(), token);
        return Stream.of(
                        client.get("/api/bus/topics"),
                        client.get("/api/bus/events?reveal=true"),
                        client.post(REPLAY, Map.of("all", true)),
                        client.post("/api/bus/subscribers/ledger/resume", ""),
                        client.post("/api/bus/backfills", Map.of("subscriber", "ledger", "dryRun", true)),
                        client.get("/api/bookings"))
                .map(Client.Reply::status)
                .toList();
    }

    @Test
    void aTokenIsShownOnceHasOnlyItsRightsAndEnvironmentAndEndsWhenRevoked() throws Exception {
        Browser browser = admin();
        String read = create(browser, "a reader", "read");

        assertThat(tries(read)).containsExactly(200, 403, 403, 403, 403, 403);
        assertThat(tries(create(browser, "on call", "operate"))).containsExactly(200, 200, 200, 200, 200, 403);
        assertThat(tries(create(browser, "shop", "application"))).containsExactly(403, 403, 403, 403, 403, 200);
        assertThat(tries(create(browser, "identity", "publish"))).containsOnly(403);
        assertThat(tries(read.replace("sandbox", "live"))).containsOnly(401);
        Client reader = new Client(app.settings.url(), read);
        assertProblem(reader.get("/api/bookings"), 403, "right");
        assertThat(reader.get("/metrics").body())
                .contains("environment=\"sandbox\"")
                .doesNotContain("environment=\"live\"");
        assertThat(browser.open(TOKENS).html()).contains("a reader").doesNotContain(read);
        assertThat(
                        app.sql(
                                "select t::text || encode(hash, 'escape') from eventbus.api_tokens t union all select l::text from eventbus.operator_log l"))
                .anyMatch(row -> row.contains("token on call"))
                .noneMatch(row -> row.contains(read.substring(20)));

        browser.confirm(browser.follow(browser.open(TOKENS), "#tokens a"), "");

        assertThat(tries(read)).containsOnly(401);
    }

    @Test
    void nothingIsOpenWithoutTheRightLogin() throws Exception {
        Client stranger = new Client(app.settings.url(), "guess");
        Browser browser = admin();

        Stream.of("/api/bookings", "/api/bus/topics", "/metrics")
                .forEach(path -> assertProblem(stranger.get(path), 401, "Bearer"));
        assertProblem(stranger.post(REPLAY, Map.of("all", true)), 401, "Bearer");
        Stream.of(
                        "/faces/platform/event-bus.xhtml",
                        "/platform/event-bus.jsf",
                        "/platform/event-bus/tokens.faces",
                        "/faces/platform/event-bus/log.xhtml")
                .forEach(
                        path -> assertThat(stranger.get(path).status()).as(path).isIn(302, 404));
        assertThat(app.browser().logIn(OVERVIEW, "guess").text()).contains("password is wrong");
        assertProblem(stranger.post("/login", "x".repeat((1 << 20) + 1)), 413, "limit");
        assertThat(browser.open("/api/bookings").text()).contains("401");
        assertThat(browser.open(REPLAY + "/more").text()).contains("401");
        assertThat(browser.open("/metrics").text()).contains("jvm_");
        browser.logOut();
        assertThat(browser.open(OVERVIEW).select("input[type=password]")).hasSize(1);
    }
}
