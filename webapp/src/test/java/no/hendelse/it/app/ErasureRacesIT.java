package no.hendelse.it.app;

import static no.hendelse.it.app.Providers.cloudEvent;
import static no.hendelse.it.app.Providers.publish;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;

/** What was known of a person stays erased, however late it is derived or arrives. What they do afterwards is new. */
class ErasureRacesIT extends ApplicationTestBase {
    private static final String EMAIL = Erasures.EMAIL;
    private static final String NAME = Erasures.NAME;
    private static final Instant LONG_AGO = Instant.parse("2020-01-01T00:00:00Z");

    private static void pause(String subscriber) {
        sandbox.post("/api/bus/subscribers/" + subscriber + "/pause", "");
    }

    private static void resume(String subscriber) {
        sandbox.post("/api/bus/subscribers/" + subscriber + "/resume", "");
    }

    private static void signUp(String user, Instant time) {
        Providers.publish(cloudEvent(
                "user.signed_up",
                Map.of("userId", user, "email", EMAIL, "name", NAME, "sessionId", "of-" + user),
                time));
    }

    /** A booking's insert waits for a lock of the test's, so a handler is running from before the erasure until after its search. */
    @Test
    void seasonsThatAHandlerIsReservingDuringTheErasureAreErased() throws SQLException {
        String erasure = Erasures.schedule();
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("begin; lock booking.allocations");
            IntStream.range(0, 60).forEach(i -> Providers.allocateSeason(Providers.slot("pitch-" + i, EMAIL)));
            awaitWaitingForLocks(1);
            Erasures.begin();
            awaitWaitingForLocks(2);
        }

        Erasures.awaitCompleted(erasure);
        assertThat(column("/api/bus/events?topic=booking.reserved", "key")).hasSize(60);
        Erasures.assertNoTrace();
    }

    @Test
    void aNotificationThatCopiesTheAddressWhileItsTableIsErasedIsErasedToo() throws SQLException {
        String booking = sandbox.post("/api/bookings", booking("email", EMAIL)).text("id");
        String erasure = Erasures.schedule();
        // An event of the tenant's, so that the erasure does not meet its handler by way of the event.
        publish(
                "subscription.upgraded",
                Map.of(
                        "tenantId",
                        "north-town",
                        "plan",
                        "plus",
                        "price",
                        Map.of("minor", 1, "currency", "NOK"),
                        "contactEmail",
                        EMAIL));
        awaitQuiet();
        app.sql("""
                create function hold() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(42); return new; end $$;
                create trigger hold before insert on notifications.notifications for each row execute function hold()""");
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("select pg_advisory_lock(42)");
            publish("resource.published", Map.of("resourceId", "hall", "tenantId", "north-town", "title", "The hall"));
            awaitWaitingForLocks(1);
            Erasures.begin();
            eventually(() -> assertThat(sandbox.get(erasure).text("state").equals("completed")
                            || !app.sql("select 1 from pg_stat_activity where wait_event = 'PgSleep'")
                                    .isEmpty())
                    .isTrue());
        } finally {
            awaitQuiet();
            app.sql("drop function hold cascade");
        }

        Erasures.awaitCompleted(erasure);
        assertThat(sandbox.get("/api/bookings/" + booking).text("email")).isEqualTo("[erased]");
        Erasures.assertNoTrace();
    }

    private static void awaitWaitingForLocks(int backends) {
        eventually(() -> assertThat(
                        app.sql(
                                "select 1 from pg_stat_activity where datname = 'sandbox' and (wait_event_type = 'Lock' or wait_event = 'PgSleep')"))
                .hasSizeGreaterThanOrEqualTo(backends));
    }

    @Test
    void anOldCloudEventIsErasedAsItArrivesAndSoIsTheWebhookOfItsSession() throws SQLException {
        Erasures.signicatNames("of-late");
        Erasures.erase();

        signUp("late", LONG_AGO);
        Providers.publish(cloudEvent(
                "season.allocation.computed",
                Map.of(
                        "seasonId",
                        "spring",
                        "tenantId",
                        "north-town",
                        "slots",
                        List.of(Providers.slot("one", EMAIL), Providers.slot("two", "club@example.org"))),
                LONG_AGO));
        Providers.publish(cloudEvent("user.signed_in", Map.of("userId", "late", "sessionId", "second"), LONG_AGO));
        Erasures.signicatNames("second");
        for (Object unreadable : List.of("2020-01-01T00:00:00", "yesterday", 1_600_000_000)) {
            Map<String, Object> event =
                    cloudEvent("user.signed_up", Map.of("userId", "vague", "email", EMAIL), LONG_AGO);
            event.put("time", unreadable);
            Providers.publish(event);
        }
        awaitQuiet();

        Erasures.assertNoTrace();
        assertThat(column("/api/bookings", "email")).containsExactlyInAnyOrder("[erased]", "club@example.org");
    }

    @Test
    void aUserWhomNoModuleKnowsYetLosesTheWebhooksOfTheirSessions() throws SQLException {
        String erasure = Erasures.schedule();
        pause("notifications");
        try {
            signUp("unhandled", Instant.now());
            publish("user.signed_in", Map.of("userId", "unhandled", "sessionId", "second"));
            List.of("of-unhandled", "second").forEach(Erasures::signicatNames);
            Erasures.begin();
            eventually(() -> assertThat(sandbox.get(erasure).text("state")).isEqualTo("completed"));
        } finally {
            resume("notifications");
        }

        awaitQuiet();
        Erasures.assertNoTrace();
    }

    @Test
    void whatSomeoneDoesAfterTheirErasureIsStoredAndALateOldEventDoesNotUndoThat() throws SQLException {
        signUp("back", LONG_AGO);
        Erasures.erase();

        signUp("back", Instant.now());
        publish("message.posted", Map.of("threadId", "t", "tenantId", "north-town", "recipientEmail", EMAIL));
        stripeSends(StripeStandIn.event("customer.created", false, Map.of("email", EMAIL, "name", "Back Again"))
                .replaceFirst(
                        "\\{", "{\"created\": " + Instant.now().plusSeconds(1).getEpochSecond() + ","));
        publish("user.signed_in", Map.of("userId", "back", "sessionId", "a new one"));
        signUp("back", LONG_AGO);
        Providers.signicat("{\"timestamp\": \"" + Instant.now()
                + "\", \"eventData\": {\"sessionId\": \"a new one\", \"name\": \"Signed Anew\"}}");
        publish("mfa.required", Map.of("userId", "back", "action", "pay"));
        awaitQuiet();

        assertThat(column("/api/notifications?recipient=" + EMAIL, "topic"))
                .containsExactlyInAnyOrder("user.signed_up", "message.posted", "mfa.required");
        assertThat(app.dump("SANDBOX")).contains("Back Again", "Signed Anew");
    }

    @Test
    void anErasureEndsThoughThePersonKeepsBookingAndWhatCameBeforeItIsGone() throws SQLException {
        String earlier = approved("email", EMAIL);
        String erasure = Erasures.schedule();

        Erasures.begin();
        eventually(() -> {
            sandbox.post("/api/bookings", booking("email", EMAIL));
            assertThat(sandbox.get(erasure).text("state")).isEqualTo("completed");
        });

        awaitQuiet();
        assertThat(app.dump("SANDBOX").lines()).noneMatch(row -> row.contains(earlier) && row.contains(EMAIL));
    }

    @Test
    void aWebhookIsErasedThoughRetentionHasDeletedTheEventsOfItsBooking() throws SQLException {
        String booking = approved("email", EMAIL);
        Map<String, Object> intent = Map.of("id", "pi_" + booking, "shipping", Map.of("name", NAME));
        app.sql("delete from eventbus.outbox_events");
        stripeSends(StripeStandIn.event("payment_intent.processing", false, intent));

        Erasures.erase();
        stripeSends(StripeStandIn.event("payment_intent.processing", false, intent));

        Erasures.assertNoTrace();
    }

    @Test
    void anyErasureAlsoErasesTheWebhooksThatAnEarlierBuildHasLeft() throws SQLException {
        Erasures.signicatNames("left-behind");
        app.sql("insert into eventbus.erased_keys (key) values ('left-behind')");

        Erasures.erase();

        Erasures.assertNoTrace();
    }
}
