package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static no.hendelse.it.app.Providers.publish;
import static no.hendelse.it.app.Providers.sendWebhooks;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every topic, from its real producer to what each of its subscribers shows for it. */
class CatalogIT extends ApplicationTestBase {
    private static final String CATALOG = """
            booking.created                audit notifications
            booking.approved               calendar invoicing notifications payments
            booking.rejected               audit notifications
            booking.cancelled              calendar invoicing ledger notifications payments
            booking.reserved               audit calendar invoicing notifications
            booking.payment_requested      payments
            payment.created                audit
            payment.intent.created         audit bookings
            payment.captured               accounting bookings ledger notifications
            payment.failed                 audit bookings notifications
            payment.refund.reserved        ledger
            payment.refunded               accounting bookings ledger notifications
            payment.refund.reversed        accounting bookings ledger notifications
            payment.disputed               accounting audit ledger notifications
            payment.dispute.closed         accounting audit bookings ledger notifications
            provider.balance.changed       ledger
            payout.completed               accounting notifications
            invoice.issued                 audit notifications
            invoice.overdue                audit notifications
            invoice.booking.settled        audit bookings
            user.signed_up                 audit notifications
            user.signed_in                 audit
            mfa.required                   notifications
            resource.published             audit notifications
            message.posted                 audit notifications
            audit.gdpr.export_requested    audit notifications
            audit.gdpr.deletion_scheduled  audit notifications
            audit.gdpr.deletion_cancelled  audit
            audit.gdpr.deletion_completed  audit
            season.allocation.computed     bookings notifications
            subscription.upgraded          accounting notifications
            cron.daily.06_00               accounting invoicing
            webhook.stripe.received        payments
            webhook.vipps.received         payments
            webhook.signicat.received      audit""";

    private static final String YEAR = "2099";

    @TestFactory
    Stream<DynamicTest> eachTopicReachesItsSubscribers() throws SQLException {
        playBookings();
        playBadDays();
        playOutsideProducers();
        playInvoices();
        playTheMorning();

        assertThat(sandbox.get("/api/bus/topics").items())
                .filteredOn(topic -> !topic.required("job").asBoolean())
                .map(topic -> topic.required("topic").asString())
                .containsExactlyInAnyOrderElementsOf(
                        CATALOG.lines().map(row -> row.split(" ", 2)[0]).toList());
        return CATALOG.lines()
                .map(row -> List.of(row.split(" +")))
                .map(row -> DynamicTest.dynamicTest(
                        row.get(0), () -> assertReached(row.get(0), row.subList(1, row.size()))));
    }

    private static void assertReached(String topic, List<String> subscribers) {
        assertThat(column("/api/bus/deliveries?topic=" + topic, "subscriber")).hasSameElementsAs(subscribers);
        assertThat(column("/api/bus/deliveries?topic=" + topic, "state")).containsOnly("delivered");
        List<String> events = column("/api/bus/events?topic=" + topic, "id");
        if (subscribers.contains("audit")) {
            assertThat(column("/api/audit?order=desc&limit=1000", "eventId")).containsAll(events);
        }
        if (subscribers.contains("notifications") && !topic.equals("booking.reserved")) {
            assertThat(column("/api/notifications?order=desc&limit=1000", "eventId"))
                    .containsAll(events);
        }
    }

    /** What bookings, payments, ledger and calendar show is checked on the way. */
    private static void playBookings() {
        sandbox.post("/api/bookings/" + sandbox.post("/api/bookings", booking()).text("id") + "/reject", "");
        String vipps = approved("provider", "vipps", "currency", "NOK");
        String id = approved(
                "resourceId", "hall, east; 1", "start", YEAR + "-03-01T10:00:00Z", "end", YEAR + "-03-01T11:00:00Z");
        Supplier<String> paymentState = () -> sandbox.get("/api/bookings/" + id).text("paymentState");
        assertThat(paymentState.get()).isEqualTo("awaiting");
        assertThat(calendar("hall, east; 1"))
                .contains("UID:" + id, "DTSTART:" + YEAR + "0301T100000Z\r\n", "SUMMARY:Booked: hall\\, east\\; 1\r\n")
                .doesNotContain("booker@");

        app.stripe.decline(Providers.intent(id));
        sendWebhooks();
        assertThat(paymentState.get()).isEqualTo("failed");
        Stream.of(id, vipps).forEach(Providers::pay);
        sendWebhooks();
        assertThat(List.of(state(id), state(vipps))).containsOnly("paid");

        cancel(id);
        sendWebhooks();
        assertThat(paymentState.get()).isEqualTo("refunded");
        assertThat(calendar("hall, east; 1")).startsWith("BEGIN:VCALENDAR").doesNotContain("VEVENT");
        app.stripe.changeRefund(
                app.stripe.refundsOf(Providers.intent(id)).get(0).required("id").asString(), "failed");
        sendWebhooks();
        assertThat(paymentState.get()).isEqualTo("captured");
        assertThat(column("/api/ledger/entries?bookingId=" + id, "kind"))
                .containsExactly("capture", "refund", "refund_reversal");
    }

    private static void playBadDays() throws SQLException {
        String disputed = approved("tenantId", "south-town");
        Providers.pay(disputed);
        app.stripe.changeDispute(app.stripe.dispute(Providers.intent(disputed), 2000, "needs_response"), "lost", 0);
        String expired = approved("provider", "vipps", "currency", "NOK");
        app.vipps.decide(Providers.intent(expired), "EXPIRED");
        sendWebhooks();
        sandbox.post("/api/bookings/" + expired + "/pay", "");
        // The same slot twice, and then cancelled. A sign-up that comes after what needs it.
        Providers.allocateSeason(Providers.slot("slot-a", "club@example.com"));
        Providers.allocateSeason(
                Providers.slot("slot-a", "club@example.com"), Providers.slot("slot-b", "club@example.com"));
        publish("mfa.required", Map.of("userId", "late", "action", "log in"));
        publish("user.signed_up", Map.of("userId", "late", "email", "late@example.com"));
        awaitQuiet();
        cancel(app.sql("select id from booking.bookings where resource_id = 'slot-a'")
                .get(0));
        assertThat(app.mail.getReceivedMessagesForDomain("late@example.com"))
                .extracting(mail -> mail.getSubject())
                .containsExactlyInAnyOrder("Please confirm that it is you", "Welcome");
    }

    /** The tables of every module, the providers' calls, the mail, and the events. */
    private static List<Object> everything(AtomicInteger calls) throws SQLException {
        return List.of(
                calls.get(),
                app.mail.getReceivedMessages().length,
                app.sql("select id from eventbus.outbox_events order by seq"),
                app.sql("""
                        select unnest(xpath('//row/r/text()', query_to_xml(format('select t::text as r from %I.%I t order by 1', schemaname, tablename), false, false, '')))::text
                        from pg_tables where schemaname not in ('pg_catalog', 'information_schema', 'eventbus') order by 1"""));
    }

    @Test
    void aBackfillOfEverySubscriberOverAllOfThatChangesNothing() throws SQLException {
        playBookings();
        playBadDays();
        playOutsideProducers();
        playInvoices();
        playTheMorning();
        // Money that the next close would pay out.
        Providers.pay(approved());
        sendWebhooks();
        AtomicInteger calls = new AtomicInteger();
        Stream.of(app.stripe, app.vipps)
                .forEach(provider -> provider.use((request, normally) -> {
                    calls.incrementAndGet();
                    return normally.get();
                }));
        List<Object> before = everything(calls);
        List<String> withHistory = column("/api/bus/subscribers", "name").stream()
                .filter(name -> sandbox.post("/api/bus/backfills", Map.of("subscriber", name, "dryRun", true))
                                .status()
                        == 200)
                .toList();

        Crowd.each(withHistory, subscriber -> backfill(subscriber, "*"));

        assertThat(withHistory)
                .containsExactly(
                        "accounting",
                        "audit",
                        "bookings",
                        "calendar",
                        "invoicing",
                        "ledger",
                        "notifications",
                        "payments");
        assertThat(everything(calls)).isEqualTo(before);
        assertThat((List<?>) before.get(3)).hasSizeGreaterThan(100);
        assertThat(column("/api/bus/deliveries?state=dead", "lastError")).isEmpty();
    }

    private static void playOutsideProducers() throws SQLException {
        publish("user.signed_up", Map.of("userId", "u-1", "email", "citizen@example.com", "method", "bankid"));
        publish("mfa.required", Map.of("userId", "u-1", "action", "change your bank account"));
        publish(
                "subscription.upgraded",
                Map.of(
                        "tenantId",
                        "north-town",
                        "plan",
                        "plus",
                        "price",
                        Map.of("minor", 9900, "currency", "NOK"),
                        "contactEmail",
                        "town@example.com"));
        publish("resource.published", Map.of("resourceId", "sauna", "tenantId", "north-town", "title", "The sauna"));
        publish(
                "message.posted",
                Map.of("threadId", "t-1", "tenantId", "north-town", "recipientEmail", "citizen@example.com"));
        publish(
                "season.allocation.computed",
                Map.of(
                        "seasonId",
                        "winter",
                        "tenantId",
                        "north-town",
                        "slots",
                        List.of(Map.of(
                                "resourceId",
                                "pitch",
                                "email",
                                "club@example.com",
                                "start",
                                YEAR + "-03-01T10:00:00Z",
                                "end",
                                YEAR + "-03-01T11:00:00Z"))));
        assertThat(Providers.signicat(
                                "{\"id\": \"1\", \"sender\": \"authentication-api\", \"eventName\": \"session.success\"}")
                        .status())
                .isEqualTo(200);
        sandbox.post("/api/gdpr/exports", Map.of("email", "citizen@example.com"));
        sandbox.post(
                "/api/gdpr/requests/"
                        + sandbox.post("/api/gdpr/erasures", Map.of("email", "citizen@example.com"))
                                .text("id") + "/cancel",
                "");
        sandbox.post("/api/gdpr/erasures", Map.of("email", "other@example.com"));
        awaitQuiet();
        Providers.makeDue("audit.gdpr.begin");

        assertProblem(
                sandbox.post(
                        "/api/bookings",
                        booking(
                                "resourceId",
                                "pitch",
                                "start",
                                YEAR + "-03-01T10:30:00Z",
                                "end",
                                YEAR + "-03-01T12:00:00Z")),
                409,
                "overlap");
        assertThat(calendar("pitch")).containsOnlyOnce("BEGIN:VEVENT");
        assertThat(column("/api/notifications?recipient=citizen@example.com", "topic"))
                .contains("mfa.required", "message.posted");
    }

    /** One invoice is paid and one is overdue. The morning's run issues a third. */
    private static void playInvoices() throws SQLException {
        Invoicing.saveSeller("east-town");
        String paid = Invoicing.book("tenantId", "east-town");
        String credited = Invoicing.book("tenantId", "east-town");
        String late =
                Invoicing.book("tenantId", "east-town", "buyer", Invoicing.buyer("organisationNumber", "958935420"));
        Invoicing.run();
        cancel(credited);
        Invoicing.upload(Invoicing.file(Invoicing.payment(paid, 125_000)));
        Invoicing.letDueDatePass(late);
        Invoicing.book("tenantId", "east-town");
    }

    /** The cancelled booking's money is still here, since its refund failed, and is not paid out. */
    private static void playTheMorning() throws SQLException {
        app.stripe.balance.add("stripe_fee", -40);
        app.sql("update eventbus.schedules set fired_until = now() - interval '1 day'");
        eventually(() -> assertThat(column("/api/accounting/journals", "day")).hasSize(1));
        awaitQuiet();

        assertThat(column("/api/invoices", "state")).containsExactlyInAnyOrder("paid", "overdue", "issued", "open");
        assertThat(column("/api/ledger/payouts", "currency")).containsExactly("NOK");
        assertThat(column("/api/accounting/statements?tenantId=north-town", "kind"))
                .containsExactly("sale", "sale", "refund", "refund_reversal", "subscription", "payout");
        assertThat(app.mail.getReceivedMessagesForDomain("town@example.com"))
                .extracting(mail -> mail.getSubject())
                .containsExactlyInAnyOrder("Your plan is upgraded", "Your listing is published", "You have been paid");
    }

    @Test
    void theLongestNamesFitACalendarWhoseLinesFitTheStandardAndAnEmptyOneHasAComponent() {
        Random random = new Random(1);
        Supplier<String> name = () ->
                random.ints(498, 0x4E00, 0x9FFF).mapToObj(Character::toString).collect(Collectors.joining()) + "😀";
        String tenant = name.get();
        List<String> resources = Stream.generate(name).limit(5).toList();
        resources.forEach(resource -> approved(
                "provider",
                "simulator",
                "tenantId",
                tenant,
                "resourceId",
                resource,
                "start",
                YEAR + "-03-01T10:00:00Z",
                "end",
                YEAR + "-03-01T11:00:00Z"));

        String feed = calendar(tenant, resources.get(0));

        assertThat(feed.lines()).allMatch(line -> line.getBytes(UTF_8).length <= 75);
        assertThat(feed.replace("\r\n ", "")).contains("SUMMARY:Booked: " + resources.get(0) + "\r\n");
        assertThat(calendar("never booked")).contains("BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\n");
    }

    private static String calendar(String resource) {
        return calendar("north-town", resource);
    }

    private static String calendar(String tenant, String resource) {
        String url = sandbox.post("/api/calendars", Map.of("tenantId", tenant, "resourceId", resource))
                .text("url");
        return new Client(url, "no token").get("").body();
    }
}
