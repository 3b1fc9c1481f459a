package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import javax.net.ssl.SSLContext;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Certificate;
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
import org.junit.jupiter.api.Test;

/** A second node beside the application's, which reaches its live database through a proxy and trusts ours. */
class TwoNodesIT extends ApplicationTestBase {
    private static StallingProxy toLive;
    private static Settings settings;
    private static Run second;

    @BeforeAll
    static void startSecondNode() throws IOException {
        settings = new Settings(app.settings.variables());
        toLive = new StallingProxy(settings.require("LIVE_DB_URL"));
        settings.put("LIVE_DB_URL", toLive.url());
        settings.put("HOME", Checkout.scratch("second-node").toString());
        settings.put("PORT", String.valueOf(Ports.pick()));
        settings.put("TRUSTED_PROXIES", "10.0.0.0/8, 127.0.0.1");
        second = new Run(settings.variables()).awaitReady();
    }

    @AfterAll
    static void stopSecondNode() throws IOException {
        second.close();
        toLive.close();
    }

    @Test
    void aLoginAndAReplayWorkThroughARoundRobinProxyThatEndsTls() throws Exception {
        app.stripeAnswers = call -> StripeStandIn.Answer.outage();
        String id = approved();
        app.stripeAnswers = Application::newIntent;
        SSLContext tls = Certificate.create(Checkout.scratch("proxy")).context();

        try (RoundRobinProxy proxy = new RoundRobinProxy(tls, app.settings.url(), settings.url())) {
            Browser browser = new Browser(proxy.url(), tls);
            Document page =
                    browser.logIn("/platform/event-bus/dead-letters?env=sandbox", settings.require("ADMIN_PASSWORD"));
            Document after = browser.press(page.getElementById("one:replay"), Map.of());

            assertThat(after.location()).startsWith(proxy.url());
            assertThat(after.expectFirst("#outcome").text()).isEqualTo("1 dead letter was replayed.");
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
        String password = settings.require("ADMIN_PASSWORD");
        for (int i = 0; i < 10; i++) {
            assertThat(logIn(settings.url(), "192.0.2." + i + ", 203.0.113.9:4000" + i + ", 10.1.1.1", "guess")
                            .statusCode())
                    .isEqualTo(401);
        }

        org.jsoup.Connection.Response refused = logIn(settings.url(), "203.0.113.9", password);
        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(refused.body()).contains("Wait a minute");
        assertThat(logIn(settings.url(), "203.0.113.10", password).header("Set-Cookie"))
                .contains("Secure");
        assertThat(logIn(app.settings.url(), "203.0.113.10", password).header("Set-Cookie"))
                .as("from a proxy that is not trusted")
                .doesNotContain("Secure");
    }

    @Test
    void healthTellsOfAStalledDatabaseAndRecoversByItself() {
        Client live = new Client(settings.url(), settings.require("LIVE_TOKEN"));

        toLive.stall();
        try {
            eventually(() -> assertThat(live.get("/health/ready").status()).isEqualTo(503));
            assertThat(live.get("/health/live").status()).isEqualTo(200);
            assertThat(live.get("/metrics").body())
                    .contains("hendelse_connection_up{environment=\"live\",to=\"database\"} 0");
        } finally {
            toLive.resume();
        }

        eventually(() -> assertThat(live.get("/health/ready").status()).isEqualTo(200));
        assertThat(live.get("/api/bookings").status()).isEqualTo(200);
    }
}
