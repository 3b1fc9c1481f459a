package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import no.hendelse.bus.support.Json;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.RoundRobinProxy;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.StallingProxy;
import no.hendelse.it.support.WaitersFirst;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StripeStandIn;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A second node beside the application's. It reaches its live database through a proxy, trusts no proxy before it, and has a bridge. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@WaitersFirst.MostlyWaits
@EnabledIfSystemProperty(
        named = "soak",
        matches = "true",
        disabledReason = "it starts a server of its own; run it with -Dsoak=true")
class TwoNodesIT extends ApplicationTestBase {
    private static final String QUEUE = "hendelse.in";
    private static RoundRobinProxy toSecond;
    private static StallingProxy toLive;
    private static Settings settings;
    private static Run second;

    @BeforeAll
    static void startSecondNode() throws Exception {
        settings = new Settings(app.settings.variables());
        toLive = new StallingProxy(settings.require("LIVE_DB_URL"));
        settings.put("LIVE_DB_URL", toLive.url());
        settings.put("HOME", Checkout.scratch("second-node").toString());
        settings.put("PORT", String.valueOf(Ports.pick()));
        toSecond = new RoundRobinProxy(app.certificate.context(), settings.url());
        settings.put("PUBLIC_URL", toSecond.url());
        settings.put("TRUSTED_PROXIES", "");
        settings.put("OIDC_OPERATOR_GROUP", "/On call");
        app.services
                .artemis()
                .server()
                .createQueue(QueueConfiguration.of(QUEUE)
                        .setRoutingType(RoutingType.ANYCAST)
                        .setAutoCreateAddress(true));
        settings.put("SANDBOX_BRIDGES", "in");
        settings.put("SANDBOX_BRIDGE_IN_URL", settings.require("BROKER_URL").replace("tcp://", "artemis://"));
        settings.put("SANDBOX_BRIDGE_IN_USER", settings.require("BROKER_USER"));
        settings.put("SANDBOX_BRIDGE_IN_PASSWORD", settings.require("BROKER_PASSWORD"));
        settings.put("SANDBOX_BRIDGE_IN_IMPORT", "user.*");
        settings.put("SANDBOX_BRIDGE_IN_IMPORT_FROM", QUEUE);
        second = app.start(settings).awaitReady();
    }

    @AfterAll
    static void stopSecondNode() throws IOException, SQLException {
        second.close();
        app.sql(
                "delete from eventbus.bridges; delete from eventbus.bridge_links; delete from eventbus.subscribers where name = 'bridge.in'");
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
    void pausingABridgeSaysThatItsImportStopsToo() throws Exception {
        Browser browser = new Browser(toSecond.url(), app.certificate.context());
        app.openId.signsIn("åse@example.com", "/On call");
        Document preview = browser.follow(browser.open(address("confirm", "&do=pause&subscriber=bridge.in")), "#sso");

        Document overview = browser.confirm(preview, "");
        sandbox.post("/api/bus/subscribers/bridge.in/resume", "");

        assertThat(preview.select("#consequences").text()).contains("also stops importing from " + QUEUE);
        assertThat(overview.select(".troubles").text())
                .contains("The bridge in is paused, so it imports nothing from " + QUEUE);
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

    @Test
    void anErasureUnderTrafficFromAllSidesLeavesNothingAndThePersonCanThenBookAgain() throws Exception {
        String booking = approved("email", Erasures.EMAIL);
        String erasure = Erasures.schedule();
        Instant before = Instant.now();
        Client other = new Client(settings.url(), settings.require("SANDBOX_TOKEN"));
        Function<String, Map<String, Object>> signUp = user -> Providers.cloudEvent(
                "user.signed_up",
                Map.of("userId", user, "email", Erasures.EMAIL, "name", Erasures.NAME, "sessionId", "of-" + user),
                before);
        AtomicInteger sent = new AtomicInteger();
        AtomicInteger last = new AtomicInteger(Integer.MAX_VALUE);

        try (ActiveMQConnectionFactory broker = new ActiveMQConnectionFactory(settings.require("BROKER_URL"));
                JMSContext jms =
                        broker.createContext(settings.require("BROKER_USER"), settings.require("BROKER_PASSWORD"))) {
            List<IntConsumer> senders = List.of(
                    n -> {
                        jms.createProducer()
                                .send(
                                        jms.createQueue(QUEUE),
                                        Json.MAPPER.writeValueAsString(signUp.apply("bridged-" + n)));
                        Erasures.signicatNames("of-bridged-" + n);
                    },
                    n -> {
                        Erasures.signicatNames("of-posted-" + n);
                        assertThat(other.post(
                                                "/api/bus/events",
                                                signUp.apply("posted-" + n),
                                                "Content-Type",
                                                "application/cloudevents+json")
                                        .status())
                                .isEqualTo(202);
                    },
                    n -> Providers.publish(Providers.cloudEvent(
                            "season.allocation.computed",
                            Map.of(
                                    "seasonId",
                                    "spring",
                                    "tenantId",
                                    "north-town",
                                    "slots",
                                    List.of(Providers.slot("pitch-" + n, Erasures.EMAIL))),
                            before)),
                    n -> assertThat(signed(
                                            StripeStandIn.event(
                                                    "payment_intent.processing",
                                                    false,
                                                    Map.of(
                                                            "id",
                                                            "pi_" + booking,
                                                            "shipping",
                                                            Map.of("name", Erasures.NAME))),
                                            Application.SANDBOX_SECRET)
                                    .status())
                            .isEqualTo(200));
            Stream<Crowd.Task> traffic = senders.stream().map(sender -> () -> {
                for (int n = sent.incrementAndGet(); n < last.get(); n = sent.incrementAndGet()) {
                    sender.accept(n);
                }
            });
            Crowd.Task erasing = () -> {
                try {
                    eventually(() -> assertThat(sent).hasValueGreaterThan(40));
                    Erasures.begin();
                    eventually(
                            () -> assertThat(sandbox.get(erasure).text("state")).isEqualTo("completed"));
                } finally {
                    last.set(sent.get() + 40);
                }
            };
            Crowd.each(Stream.concat(traffic, Stream.of(erasing)).toList(), Crowd.Task::run);
        }
        eventually(() -> assertThat(
                        app.services.artemis().server().locateQueue(QUEUE).getMessageCount())
                .isZero());
        awaitQuiet();

        assertThat(app.sql("select imported from eventbus.bridges")).doesNotContain("0");
        assertThat(app.sql("select error from eventbus.failed_attempts")).isEmpty();
        Erasures.assertNoTrace();
        app.mail.purgeEmailFromAllMailboxes();
        other.post("/api/bookings", booking("email", Erasures.EMAIL));
        eventually(() -> assertThat(app.mail.getReceivedMessagesForDomain(Erasures.EMAIL))
                .hasSize(1));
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
