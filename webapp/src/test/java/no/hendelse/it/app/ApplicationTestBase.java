package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.store.FolderException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.LedgerSums;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.awaitility.core.ThrowingRunnable;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import tools.jackson.databind.JsonNode;

/** Tests that use the whole application from outside. It starts once, and each test finds sandbox empty. */
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("the application")
abstract class ApplicationTestBase {
    static Application app;
    static Client sandbox;

    @RegisterExtension
    static final BeforeAllCallback START = context -> {
        ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        if (store.get(Application.class) == null) {
            app = new Application();
            sandbox = app.sandbox;
            store.put(Application.class, app);
        }
        app.awaitReady();
    };

    @BeforeEach
    void emptySandbox() throws SQLException, FolderException {
        Accounts.waitIfTheDayIsEnding();
        app.stripeAnswers = Application::newIntent;
        Stream.of(app.stripe, app.vipps, app.accessPoint).forEach(provider -> provider.use(StandIn.Network.SOUND));
        empty("SANDBOX");
        app.stripe.balance.reset(amount -> 0, 100);
        app.vipps.ledger.reset(1000);
        app.stripeCalls.clear();
        app.accessPoint.submissions.clear();
        app.accessPoint.beOn("test");
        app.accessPoint.report("sent", "received_ap", "");
        Providers.takeWebhooks();
        app.mail.purgeEmailFromAllMailboxes();
    }

    @AfterEach
    void theLedgersRunningSumsAgreeWithItsHistory() throws SQLException {
        assertThat(app.sql(LedgerSums.DISAGREEING)).isEmpty();
    }

    static void empty(String environment) throws SQLException {
        eventually(() -> assertThat(app.sql(environment, Rows.UNDER_WAY)).isEmpty());
        app.sql(environment, """
                alter table invoicing.invoices disable trigger unchanged; alter table invoicing.documents disable trigger kept;
                delete from invoicing.payments; delete from invoicing.bank_files; delete from invoicing.items; delete from invoicing.documents;
                delete from invoicing.invoices; delete from invoicing.sellers; delete from invoicing.left_out;
                alter table invoicing.invoices enable trigger unchanged; alter table invoicing.documents enable trigger kept;
                alter table ledger.entries disable trigger append_only;
                alter table ledger.lines disable trigger append_only;
                alter table ledger.journal_entries disable trigger append_only;
                delete from ledger.journal_entries; delete from ledger.journals; delete from ledger.payouts; delete from ledger.statement_lines;
                delete from ledger.lines; delete from ledger.entries; delete from payments.payments; delete from audit.requests;
                delete from booking.bookings; delete from booking.calendar_entries; delete from notifications.contacts;
                delete from ledger.left_out; delete from payments.unknown_money; delete from eventbus.erased_keys; delete from booking.calendar_feeds;
                delete from ledger.sums; delete from ledger.open_entries; delete from ledger.withheld_bookings;
                delete from ledger.debts; delete from payments.balance_readings; delete from payments.balance_lines;
                delete from payments.unmatched_lines; delete from platform.discarded_events;
                update platform.known_database set identity = platform.database_identity(), changed_at = null;
                delete from eventbus.operator_log; delete from eventbus.api_tokens;
                delete from eventbus.runs; delete from eventbus.outbox_events; delete from eventbus.deduplication_keys;
                update eventbus.schedules set fired_until = now() + interval '1 day';
                set constraints all immediate;
                alter table ledger.journal_entries enable trigger append_only;
                alter table ledger.entries enable trigger append_only;
                alter table ledger.lines enable trigger append_only""");
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval((count, last) -> Duration.ofMillis(Math.min(10L * count, 150)))
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(assertion);
    }

    /** Waits until every delivery in sandbox is settled, dead, or held. */
    static void awaitQuiet() {
        eventually(() -> assertThat(app.sql(Rows.UNDER_WAY)).isEmpty());
    }

    /** A valid request for a resource of its own, with the given names and values put over it. */
    static Map<String, Object> booking(Object... changes) {
        Map<String, Object> request = new HashMap<>(Map.of(
                "tenantId", "north-town",
                "resourceId", "hall-" + UUID.randomUUID(),
                "email", "booker@example.com",
                "start", "2027-03-01T10:00:00Z",
                "end", "2027-03-01T11:00:00Z",
                "amount", 2000,
                "currency", "USD",
                "provider", "stripe"));
        for (int i = 0; i < changes.length; i += 2) {
            request.put((String) changes[i], changes[i + 1]);
        }
        return request;
    }

    /** Books, approves, and waits for what follows from that. */
    static String approved(Object... changes) {
        String id = sandbox.post("/api/bookings", booking(changes)).text("id");
        assertThat(sandbox.post("/api/bookings/" + id + "/approve", "").text("state"))
                .isEqualTo("approved");
        awaitQuiet();
        return id;
    }

    static JsonNode payment(String bookingId) {
        return sandbox.get("/api/payments?bookingId=" + bookingId).items().get(0);
    }

    static Client.Reply simulate(String bookingId, String outcome) {
        return sandbox.post(
                "/api/payments/" + payment(bookingId).required("id").asString() + "/simulate",
                Map.of("outcome", outcome));
    }

    static Client.Reply refund(String bookingId, long amount, String... headers) {
        return sandbox.post(
                "/api/payments/" + payment(bookingId).required("id").asString() + "/refunds",
                Map.of("amount", amount),
                headers);
    }

    static Client.Reply cancel(String bookingId) {
        return sandbox.post("/api/bookings/" + bookingId + "/cancel", "");
    }

    /** Waits for it, and for what follows from it. */
    static void backfill(String subscriber, String topic) {
        Client.Reply started = sandbox.post("/api/bus/backfills", Map.of("subscriber", subscriber, "topic", topic));
        assertThat(started.status()).as(started.body()).isEqualTo(202);
        eventually(() -> assertThat(
                        sandbox.get("/api/bus/backfills/" + started.text("id")).text("state"))
                .isEqualTo("completed"));
        awaitQuiet();
    }

    /** That of a console page in sandbox. The overview's name is empty. */
    static String address(String page, String query) {
        return "/platform/event-bus" + (page.isEmpty() ? "" : "/" + page) + "?env=sandbox" + query;
    }

    static Browser admin() throws IOException, GeneralSecurityException {
        Browser browser = app.browser();
        browser.logIn(address("", ""), app.settings.require("ADMIN_PASSWORD"));
        return browser;
    }

    /** The summaries in sandbox's operator log, oldest first. */
    static List<String> logged() {
        return column("/api/bus/log?limit=1000", "summary");
    }

    /** The lines of sandbox's overview that the application's own modules have put there. */
    static List<String> warnings() throws IOException, GeneralSecurityException {
        Document overview = admin().open(address("", ""));
        assertThat(overview.text()).doesNotContain("own warnings could not be read");
        return overview.select(".troubles .warning").eachText();
    }

    /** Presses the first button with this text on the overview, confirms with {@code looked into}, and waits for what follows. */
    static void remedy(String button) throws IOException, GeneralSecurityException {
        Browser browser = admin();
        Document preview = browser.follow(browser.open(address("", "")), ".remedy:matchesOwn(^" + button + "$)");
        Document done = browser.confirm(preview, "looked into");
        assertThat(done.select("#outcome")).as(done.text()).hasSize(1);
        awaitQuiet();
    }

    /** Each entry's kind and amount. */
    static List<String> books(String booking) {
        return entries(booking).stream()
                .map(entry -> entry.required("kind").asString() + " " + entry.required("amount"))
                .toList();
    }

    static void deleteEndpoints() {
        column("/api/bus/endpoints", "id")
                .forEach(id -> assertThat(sandbox.post("/api/bus/endpoints/" + id + "/delete", Map.of("reason", "over"))
                                .status())
                        .isEqualTo(200));
    }

    static String state(String bookingId) {
        return sandbox.get("/api/bookings/" + bookingId).text("state");
    }

    static List<JsonNode> entries(String bookingId) {
        return sandbox.get("/api/ledger/entries?bookingId=" + bookingId).items();
    }

    /** One field of each item that sandbox lists at this path. */
    static List<String> column(String path, String field) {
        return sandbox.get(path).items().stream()
                .map(item -> item.required(field).asString())
                .toList();
    }

    static String succeeded(String bookingId, long amount, String currency) {
        return StripeStandIn.event(
                "payment_intent.succeeded",
                false,
                Map.of("id", "pi_" + bookingId, "amount_received", amount, "currency", currency));
    }

    static Client.Reply signed(String body, String secret) {
        return sandbox.stripeWebhook(body, StripeStandIn.signature(body, secret, Instant.now()));
    }

    static void stripeSends(String... bodies) {
        Stream.of(bodies)
                .forEach(body -> assertThat(
                                signed(body, Application.SANDBOX_SECRET).status())
                        .isEqualTo(200));
        awaitQuiet();
    }

    /** Makes the calls at the same moment, and returns their statuses. */
    static List<Integer> atOnce(int count, IntFunction<Client.Reply> call) {
        return Crowd.results(
                IntStream.range(0, count).boxed().toList(), i -> call.apply(i).status());
    }

    /** Each method and path in the OpenAPI document, such as {@code get /api/bookings/{id}}. */
    static List<String> documentedCalls() {
        return sandbox.get("/openapi?format=json")
                .json()
                .required("paths")
                .propertyStream()
                .flatMap(path -> path.getValue().propertyNames().stream().map(verb -> verb + " " + path.getKey()))
                .toList();
    }

    static void assertProblem(Client.Reply reply, int status, String detail) {
        assertThat(reply.status()).as(reply.body()).isEqualTo(status);
        assertThat(reply.contentType()).startsWith("application/problem+json");
        assertThat(reply.text("detail")).contains(detail);
    }
}
