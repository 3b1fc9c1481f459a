package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.net.ssl.SSLContext;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.RoundRobinProxy;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.StallingProxy;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StripeStandIn;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A second node beside the application's. It reaches its live database through a proxy, and trusts no proxy before it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoNodesIT extends ApplicationTestBase {
    private static RoundRobinProxy toSecond;
    private static StallingProxy toLive;
    private static Settings settings;
    private static Run second;

    @BeforeAll
    static void startSecondNode() throws IOException, GeneralSecurityException {
        settings = new Settings(app.settings.variables());
        toLive = new StallingProxy(settings.require("LIVE_DB_URL"));
        settings.put("LIVE_DB_URL", toLive.url());
        settings.put("HOME", Checkout.scratch("second-node").toString());
        settings.put("PORT", String.valueOf(Ports.pick()));
        toSecond = new RoundRobinProxy(app.certificate.context(), settings.url());
        settings.put("PUBLIC_URL", toSecond.url());
        settings.put("TRUSTED_PROXIES", "");
        settings.put("OIDC_OPERATOR_GROUP", "/On call");
        second = app.start(settings).awaitReady();
    }

    @AfterAll
    static void stopSecondNode() throws IOException {
        second.close();
        toLive.close();
        toSecond.close();
    }

    @Test
    void singleSignOnGivesTheRoleOfTheGroupAndComesBackToThePageBehindAProxyThatEndsTls() throws Exception {
        Browser browser = new Browser(toSecond.url(), app.certificate.context());
        app.openId.signsIn("åse@example.com", "/On call");

        Document page = browser.follow(browser.open("/platform/event-bus/subscribers?env=sandbox"), "#sso");
        browser.confirm(browser.follow(page, "#pause-audit"), "");
        browser.confirm(
                browser.follow(browser.open("/platform/event-bus/subscribers?env=sandbox"), "#resume-audit"), "");

        assertThat(page.expectFirst(".user").text()).isEqualTo("åse@example.com");
        assertThat(column("/api/bus/log?order=desc&limit=2", "operator")).containsOnly("åse@example.com");
    }

    @Test
    void singleSignOnRefusesAStrangerAndAForgedToken() throws Exception {
        Browser browser = new Browser(toSecond.url(), app.certificate.context());

        app.openId.signsIn("stranger", "hendelse-operator");
        assertThat(browser.follow(browser.open("/platform/event-bus"), "#sso").text())
                .contains("neither", "The provider sent these groups: staff, hendelse-operator.");
        app.openId.signsIn("forger", "/On call");
        app.openId.signsWithAnotherKey();
        Document failed = browser.follow(browser.open(address("jobs", "")), "#sso");
        assertThat(failed.text()).contains("Single sign-on failed");
        assertThat(failed.connection().response().header("WWW-Authenticate")).isNull();
        assertThat(failed.expectFirst("#sso").attr("href")).contains("jobs%3Fenv%3Dsandbox");

        assertThat(browser.open("/platform/event-bus").select("#sso")).hasSize(1);
    }

    @Test
    void aProviderThatHangsIsGivenUp() throws Exception {
        Browser browser = app.browser();
        CountDownLatch over = app.openId.hangs();
        try {
            assertThat(browser.follow(browser.open(address("", "")), "#sso").text())
                    .contains("did not answer in time");
        } finally {
            over.countDown();
        }
    }

    @Test
    void aLinkWithRawSignsSurvivesBothKindsOfLogin() throws Exception {
        String link = address("events", "&q=a@example.com,b;c~(d)");
        app.openId.signsIn("åse", "hendelse-viewer");
        Browser viewer = app.browser();

        assertThat(List.of(
                        app.browser().logIn(link, settings.require("ADMIN_PASSWORD")),
                        viewer.follow(viewer.open(link), "#sso")))
                .allSatisfy(page ->
                        assertThat(page.select(".filters [name=q]").val()).isEqualTo("a@example.com,b;c~(d)"));
    }

    @Test
    void logOutEndsACopyOfTheCookieOnEveryNodeAndNoOtherLogin() throws Exception {
        Browser browser = admin();
        Browser other = admin();
        List<Browser> copies = List.of(
                browser.copyTo(app.settings.url(), app.certificate.context()),
                browser.copyTo(settings.url(), app.certificate.context()));
        assertThat(copies)
                .allSatisfy(copy -> assertThat(copy.open(address("tokens", "")).select("#fields"))
                        .hasSize(1));

        browser.logOut();

        assertThat(copies)
                .allSatisfy(copy -> assertThat(copy.open(address("tokens", "")).select("[name=password]"))
                        .hasSize(1));
        assertThat(other.open(address("tokens", "")).select("#fields")).hasSize(1);
    }

    @Test
    void aLogOutOnANodeThatIsCutOffFromLiveHoldsThereAtOnceAndElsewhereOnceItIsBack() throws Exception {
        Client live = new Client(settings.url(), settings.require("LIVE_TOKEN"));
        Browser onFirst = admin();
        Browser onSecond = onFirst.copyTo(settings.url(), app.certificate.context());
        toLive.stall();
        try {
            eventually(() -> assertThat(live.get("/health/ready").status()).isEqualTo(503));
            onFirst.copyTo(settings.url(), app.certificate.context()).logOut();
            assertThat(onSecond.open(address("tokens", "")).select("[name=password]"))
                    .hasSize(1);
        } finally {
            toLive.resume();
        }
        eventually(() -> assertThat(onFirst.open(address("tokens", "")).select("[name=password]"))
                .hasSize(1));
    }

    @Test
    void aLoginAndAReplayWorkThroughARoundRobinProxyThatEndsTls() throws Exception {
        app.stripeAnswers = call -> StripeStandIn.outage();
        String id = approved();
        app.stripeAnswers = Application::newIntent;
        SSLContext tls = app.certificate.context();

        try (RoundRobinProxy proxy = new RoundRobinProxy(tls, app.settings.url(), settings.url())) {
            Browser browser = new Browser(proxy.url(), tls);
            Document page =
                    browser.logIn("/platform/event-bus/dead-letters?env=sandbox", settings.require("ADMIN_PASSWORD"));
            Document after = browser.confirm(browser.follow(page, ".group .replay"), "");

            assertThat(after.location()).startsWith(proxy.url());
            assertThat(browser.open("/platform/event-bus").select("#nodes code"))
                    .hasSize(2);
            assertThat(after.expectFirst("#outcome").text()).startsWith("Started a replay of 1 dead letter");
        }
        awaitQuiet();
        assertThat(payment(id).required("intentId").asString()).isEqualTo("pi_" + id);
    }

    private static org.jsoup.Connection.Response logIn(String url, String forwardedFor, String password)
            throws IOException {
        return Jsoup.connect(url + "/login")
                .header("X-Forwarded-For", forwardedFor)
                .header("X-Forwarded-Proto", "https")
                .data("username", "admin", "password", password)
                .method(org.jsoup.Connection.Method.POST)
                .followRedirects(false)
                .ignoreHttpErrors(true)
                .ignoreContentType(true)
                .execute();
    }

    @Test
    void tenFailedLoginsShutOutTheCallerThatTrustedProxiesNameAndNobodyElse() throws IOException {
        String url = app.settings.url();
        String password = settings.require("ADMIN_PASSWORD");
        for (int i = 0; i < 10; i++) {
            assertThat(logIn(url, "192.0.2." + i + ", 203.0.113.9:4000" + i + ", 10.1.1.1", "guess")
                            .statusCode())
                    .isEqualTo(401);
        }

        org.jsoup.Connection.Response refused = logIn(url, "203.0.113.9", password);
        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(refused.body()).contains("Wait a minute");
        assertThat(logIn(url, "203.0.113.10", password).header("Set-Cookie"))
                .contains("Secure", "HttpOnly", "SameSite=Lax");
    }

    /** Last, since it shuts the tests out of the second node. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aCallerThatIsNoTrustedProxyCannotPassForOthers() throws IOException {
        for (int i = 0; i < 10; i++) {
            logIn(settings.url(), "192.0.2." + i, "guess");
        }

        assertThat(logIn(settings.url(), "192.0.2.99", "guess").statusCode()).isEqualTo(429);
    }

    @Test
    void healthTellsOfAStalledDatabaseAndRecoversByItself() throws Exception {
        Client live = new Client(settings.url(), settings.require("LIVE_TOKEN"));

        toLive.stall();
        try {
            eventually(() -> assertThat(live.get("/health/ready").status()).isEqualTo(503));
            assertThat(live.get("/health/live").status()).isEqualTo(200);
            assertThat(new Browser(toSecond.url(), app.certificate.context())
                            .logIn("/platform/event-bus?env=live", settings.require("ADMIN_PASSWORD"))
                            .text())
                    .contains("cannot reach the database");
            assertThat(live.get("/metrics").body())
                    .contains("hendelse_connection_up{environment=\"live\",to=\"database\"} 0");
        } finally {
            toLive.resume();
        }

        eventually(() -> assertThat(live.get("/health/ready").status()).isEqualTo(200));
        assertThat(live.get("/api/bookings").status()).isEqualTo(200);
    }
}
