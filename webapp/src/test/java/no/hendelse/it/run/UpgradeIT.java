package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import no.hendelse.bus.support.Migrations;
import no.hendelse.it.bus.fixture.Queries;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.LedgerSums;
import no.hendelse.it.support.Receiver;
import no.hendelse.it.support.Run;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** Today's build on a database of each released format. A dump has the migrations' checksums, so an edit to one fails here. */
class UpgradeIT {
    private final Settings settings = new Settings(Map.of("HENDELSE_PORT", String.valueOf(Ports.pick())));
    private Client client;

    @Test
    void whatWasStoredCanBeReadAndWhatWasUnsettledGoesOn() throws Exception {
        try (Home home = new Home(Checkout.scratch("upgrade-services"));
                Services services = Services.start(home, settings);
                Receiver receiver = new Receiver().answering(StandIn.Network.SOUND);
                StripeStandIn stripe = new StripeStandIn(call -> StripeStandIn.created("pi_new"))) {
            load("SANDBOX", "v1-sandbox.sql");
            load("LIVE", "v2-live.sql");
            settings.put("HOME", Checkout.scratch("upgrade").toString());
            settings.put("SECRET_KEY", "the key that the dump was made with");
            settings.put("ENDPOINT_ALLOWED_NETWORKS", "127.0.0.1");
            settings.put("LIVE_STRIPE_API_BASE", stripe.url());
            settings.put("LIVE_STRIPE_API_KEY", "sk_live_standin");
            settings.put("LIVE_STRIPE_WEBHOOK_SECRET", "whsec_live");
            try (Run run = new Run(settings.variables()).awaitReady()) {
                assertTheLedgersSumsAgree("SANDBOX");
                assertTheLedgersSumsAgree("LIVE");
                Map<String, String> first = bookingsIn("SANDBOX");
                assertThat(first).containsOnlyKeys("paid", "dead", "pending");
                thePaidOneIsWholeAndCanBeRefunded(first.get("paid"));
                theDeadLetterIsReplayedWithWhatItHolds(first.get("dead"));
                awaitColumn("/api/payments?bookingId=" + first.get("pending"), "state", "pending");

                Map<String, String> second = bookingsIn("LIVE");
                theBooksCountWhatWasOnItsWayBack();
                whatWasDoneToPeopleAndSeasonsHolds(second);
                whatOperatorsHadGoingGoesOn(receiver);
            }
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "soak",
            matches = "true",
            disabledReason = "it starts a server of its own; run it with -Dsoak=true")
    void theThirdFormatKeepsEveryRowAndWhatItsErasuresAndDiscardsLeftIsHealed() throws Exception {
        try (Home home = new Home(Checkout.scratch("upgrade-services"));
                Services services = Services.start(home, settings);
                StripeStandIn stripe =
                        new StripeStandIn(call -> StripeStandIn.created("pi_" + call.idempotencyKey()))) {
            load("SANDBOX", "v3-sandbox.sql");
            load("LIVE", "v3-live.sql");
            // The days since the dump would otherwise bring a daily close at the start, ahead of the test's own.
            new Queries(() -> Services.connect("LIVE", settings))
                    .column("update eventbus.schedules set fired_until = now() returning topic");
            everyRowIsKeptAndTheIntentsThatErasuresMissedAreLearnt();
            settings.put("HOME", Checkout.scratch("upgrade").toString());
            settings.put("LIVE_STRIPE_API_BASE", stripe.url());
            settings.put("LIVE_STRIPE_API_KEY", "sk_live_standin");
            settings.put("LIVE_STRIPE_WEBHOOK_SECRET", "whsec_live");

            try (Run run = new Run(settings.variables()).awaitReady()) {
                assertTheLedgersSumsAgree("SANDBOX");
                assertTheLedgersSumsAgree("LIVE");
                whatDiscardsHadStrandedHasAWayOn(bookingsIn("LIVE"));
            }
        }
    }

    private void everyRowIsKeptAndTheIntentsThatErasuresMissedAreLearnt() throws SQLException {
        Queries sandbox = new Queries(() -> Services.connect("SANDBOX", settings));
        List<String> oldColumnsOfEachTable = sandbox.column("""
                select format('select row(%s)::text from %I.%I order by 1', string_agg(quote_ident(column_name), ', '), table_schema, table_name)
                from information_schema.columns join pg_tables on (schemaname, tablename) = (table_schema, table_name)
                where table_schema not in ('pg_catalog', 'information_schema') and table_name not in ('flyway_schema_history', 'erased_keys')
                  and column_name <> 'parked'
                group by table_schema, table_name""");
        String missed = """
                select count(*) from eventbus.outbox_events
                where payload like '%Leaving Person%' and key not in (select key from eventbus.erased_keys)""";
        Map<String, List<String>> before = new HashMap<>();
        for (String rows : oldColumnsOfEachTable) {
            before.put(rows, sandbox.column(rows));
        }
        List<String> erased = sandbox.column("select key from eventbus.erased_keys");
        assertThat(sandbox.column(missed)).containsExactly("1");

        PGSimpleDataSource database = new PGSimpleDataSource();
        database.setUrl(settings.require("SANDBOX_DB_URL"));
        database.setUser(settings.require("SANDBOX_DB_USER"));
        database.setPassword(settings.require("SANDBOX_DB_PASSWORD"));
        List.of("eventbus", "platform", "booking", "payments", "ledger", "notifications", "audit", "application")
                .forEach(schema -> Migrations.apply(database, schema));

        assertThat(before.toString()).contains("booker@example.com");
        for (String rows : oldColumnsOfEachTable) {
            assertThat(sandbox.column(rows.replace("resting_until", "throttled_until")))
                    .as(rows)
                    .isEqualTo(before.get(rows));
        }
        assertThat(sandbox.column("select key from eventbus.erased_keys")).containsAll(erased);
        assertThat(sandbox.column(missed)).containsExactly("0");
    }

    private void whatDiscardsHadStrandedHasAWayOn(Map<String, String> bookings) throws Exception {
        Queries live = new Queries(() -> Services.connect("LIVE", settings));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> live.column(Rows.UNDER_WAY).isEmpty());

        Browser browser = new Browser(settings.url(), SSLContext.getDefault());
        assertThat(browser.logIn("/platform/event-bus?env=live", settings.require("ADMIN_PASSWORD"))
                        .select(".warning")
                        .eachText())
                // The dump's unpaid bookings grow older with each day.
                .filteredOn(line -> !line.contains("is not paid"))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains(bookings.get("never-refunded"), "still owed 450.00 NOK"),
                        line -> assertThat(line).contains(bookings.get("failed-late"), "still owed 200.00 NOK"),
                        line -> assertThat(line).contains(bookings.get("no-intent"), "the booker can start another"),
                        line -> assertThat(line).contains(bookings.get("charged-back"), "has lost a chargeback"),
                        line -> assertThat(line)
                                .contains(bookings.get("unbooked"), "ledger never handled the payment.captured"));
        for (String unpayable : List.of("no-intent", "no-payment", "returned")) {
            assertThat(client.post("/api/bookings/" + bookings.get(unpayable) + "/pay", "")
                            .status())
                    .as(unpayable)
                    .isEqualTo(202);
        }
        client.post("/api/accounting/close", "");
        // The sale of 1,000, and the 250 that was never to be refunded.
        awaitColumn("/api/ledger/payouts", "amount", "125000");
    }

    private void load(String environment, String dump) throws IOException, SQLException {
        try (Connection connection = Services.connect(environment, settings);
                Statement sql = connection.createStatement()) {
            sql.execute(Files.readString(
                    Checkout.ROOT.resolve("webapp/src/test/resources/upgrade").resolve(dump)));
        }
    }

    /** Turns to that environment, and returns its bookings' ids by their resources. */
    private Map<String, String> bookingsIn(String environment) {
        client = new Client(settings.url(), settings.require(environment + "_TOKEN"));
        return client.get("/api/bookings").items().stream()
                .collect(Collectors.toMap(
                        booking -> booking.required("resourceId").asString(),
                        booking -> booking.required("id").asString()));
    }

    private void assertTheLedgersSumsAgree(String environment) throws SQLException {
        assertThat(new Queries(() -> Services.connect(environment, settings)).column(LedgerSums.DISAGREEING))
                .isEmpty();
    }

    private void theBooksCountWhatWasOnItsWayBack() {
        assertThat(column("/api/ledger/payouts", "state")).containsExactly("prepared", "uncovered");
        assertThat(column("/api/accounting/statements?tenantId=north", "kind"))
                .containsExactly("sale", "refund", "subscription");

        client.post("/api/bus/subscribers/ledger/resume", "");
        client.post("/api/accounting/close", "");

        awaitColumn("/api/ledger/payouts?tenantId=west", "amount", "42000");
        awaitColumn("/api/accounting/statements?tenantId=west", "amount", "45000", "2000");
    }

    private void whatWasDoneToPeopleAndSeasonsHolds(Map<String, String> bookings) {
        assertThat(client.get("/api/gdpr/requests/"
                                + column("/api/gdpr/requests", "id").get(0))
                        .json()
                        .at("/data/bookings")
                        .size())
                .isEqualTo(2);
        assertThat(column("/api/bus/jobs", "topic"))
                .contains("audit.gdpr.expire", "stripe.intent.check")
                .doesNotContain("audit.gdpr.begin");
        String late = StripeStandIn.event(
                "charge.updated",
                true,
                Map.of(
                        "payment_intent",
                        column("/api/payments?bookingId=" + bookings.get("expired"), "intentId")
                                .get(0),
                        "name",
                        "Leaving Person"));
        assertThat(client.stripeWebhook(late, StripeStandIn.signature(late, "whsec_live", Instant.now()))
                        .status())
                .isEqualTo(200);
        assertThat(client.get("/api/bus/events?topic=webhook.stripe.received&reveal=true")
                        .body())
                .contains("charge.updated")
                .doesNotContain("Leaving Person");

        assertThat(client.post("/api/bookings/" + bookings.get("expired") + "/pay", "")
                        .status())
                .isEqualTo(202);
        awaitColumn("/api/payments?bookingId=" + bookings.get("expired"), "state", "cancelled", "pending");
        client.post("/api/bus/backfills", Map.of("subscriber", "bookings"));
        awaitColumn("/api/bus/backfills?order=desc&limit=1", "state", "completed");
        assertThat(column("/api/bookings", "resourceId")).hasSameSizeAs(bookings.keySet());
    }

    private void whatOperatorsHadGoingGoesOn(Receiver receiver) {
        assertThat(column("/api/bus/endpoints/1/attempts", "reply"))
                .anyMatch(reply -> reply.contains("Cannot POST"))
                .noneMatch(reply -> reply.contains("hush"));
        assertThat(client.get("/api/bus/log?q=looking").body()).contains("\"kind\":\"subscriber\",\"id\":\"ledger\"");

        client.post("/api/bus/endpoints/1/move", Map.of("url", receiver.url()));
        client.post("/api/bus/subscribers/calendar/resume", "");

        awaitColumn("/api/bus/deliveries?subscriber=endpoint.1", "state", "delivered", "delivered");
        awaitColumn("/api/bus/backfills", "state", "completed", "completed");
        awaitColumn("/api/bus/replays", "done", "2");
        assertThat(column("/api/bus/deliveries?state=dead", "lastError")).isEmpty();
    }

    private void thePaidOneIsWholeAndCanBeRefunded(String booking) {
        assertThat(client.get("/api/bookings/" + booking).text("paymentState")).isEqualTo("captured");
        assertThat(column("/api/ledger/entries?bookingId=" + booking, "amount")).containsExactly("45000");
        assertThat(column("/api/notifications?bookingId=" + booking, "topic")).contains("payment.captured");
        assertThat(column("/api/bus/events?key=" + booking, "topic"))
                .containsSubsequence("booking.created", "booking.approved", "payment.captured");

        client.post("/api/bookings/" + booking + "/cancel", "");

        awaitColumn("/api/ledger/entries?bookingId=" + booking, "kind", "capture", "refund");
    }

    private void theDeadLetterIsReplayedWithWhatItHolds(String booking) {
        assertThat(column("/api/bus/deliveries?state=dead", "key")).containsExactly(booking);
        assertThat(column("/api/bus/deliveries?state=held", "key")).containsOnly(booking);

        assertThat(client.post("/platform/event-bus/replay", Map.of("all", true))
                        .text("replayed"))
                .isEqualTo("1");

        awaitColumn(
                "/api/audit?bookingId=" + booking,
                "topic",
                "booking.created",
                "payment.created",
                "payment.intent.created");
    }

    private void awaitColumn(String path, String field, String... expected) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(column(path, field)).containsExactly(expected));
    }

    private List<String> column(String path, String field) {
        return client.get(path).items().stream()
                .map(item -> item.required(field).asString())
                .toList();
    }
}
