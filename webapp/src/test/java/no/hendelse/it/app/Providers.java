package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.awaitQuiet;
import static no.hendelse.it.app.ApplicationTestBase.payment;
import static no.hendelse.it.app.ApplicationTestBase.sandbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.VippsStandIn;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;

/** Plays the outside world's part towards sandbox. */
final class Providers {
    private Providers() {}

    /** The intent or reference of a booking's payment. */
    static String intent(String booking) {
        return payment(booking).required("intentId").asString();
    }

    /** The booker pays at the provider, whose webhooks have yet to come. */
    static void pay(String booking) {
        if (isVipps(booking)) {
            app.vipps.decide(intent(booking), "AUTHORIZED");
        } else {
            app.stripe.pay(intent(booking));
        }
    }

    static long left(String booking) {
        return isVipps(booking) ? app.vipps.left(intent(booking)) : app.stripe.left(intent(booking));
    }

    static void refundInDashboard(String booking, long amount) {
        if (isVipps(booking)) {
            app.vipps.refund(intent(booking), amount, null);
        } else {
            app.stripe.refundInDashboard(intent(booking), amount, "succeeded");
        }
    }

    private static boolean isVipps(String booking) {
        return payment(booking).required("provider").asString().equals("vipps");
    }

    static StandIn standIn(String provider) {
        return provider.equals("vipps") ? app.vipps : app.stripe;
    }

    /** The webhooks that the stand-ins have not sent yet, each ready to be sent any number of times. */
    static List<Runnable> takeWebhooks() {
        return Stream.concat(
                        app.stripe.takeWebhooks().stream()
                                .<Runnable>map(body ->
                                        () -> accepted(ApplicationTestBase.signed(body, Application.SANDBOX_SECRET))),
                        app.vipps.takeWebhooks().stream().<Runnable>map(body -> () -> accepted(vipps(body))))
                .toList();
    }

    /** Sends them, and those that follow from them. */
    static void sendWebhooks() {
        awaitQuiet();
        for (List<Runnable> waiting = takeWebhooks(); !waiting.isEmpty(); waiting = takeWebhooks()) {
            waiting.forEach(Runnable::run);
            awaitQuiet();
        }
    }

    static Client.Reply vipps(String body) {
        return sandbox.webhook(
                "vipps", body, VippsStandIn.signature(body, URI.create(app.settings.url() + "/webhooks/vipps")));
    }

    static Client.Reply signicat(String body) {
        return sandbox.webhook(
                "signicat",
                body,
                "X-Signicat-Signature",
                HexFormat.of().withUpperCase().formatHex(StandIn.hmac(Application.SIGNICAT_SECRET, body)));
    }

    static Map<String, Object> cloudEvent(String topic, Map<String, ?> data) {
        return Map.of(
                "specversion",
                "1.0",
                "id",
                UUID.randomUUID().toString(),
                "source",
                "/tests",
                "type",
                topic,
                "data",
                data);
    }

    static Map<String, Object> cloudEvent(String topic, Map<String, ?> data, Instant time) {
        Map<String, Object> event = new HashMap<>(cloudEvent(topic, data));
        event.put("time", time.toString());
        return event;
    }

    static void publish(String topic, Map<String, ?> data) {
        publish(cloudEvent(topic, data));
    }

    static void publish(Map<String, Object> cloudEvent) {
        Client.Reply reply =
                sandbox.post("/api/bus/events", cloudEvent, "Content-Type", "application/cloudevents+json");
        assertThat(reply.status()).as(reply.body()).isEqualTo(202);
    }

    static void allocateSeason(Map<?, ?>... slots) {
        publish("season.allocation.computed", Map.of("seasonId", "spring", "tenantId", "north-town", "slots", slots));
    }

    /** At the time of the tests' usual booking. */
    static Map<String, String> slot(String resource, String email) {
        return Map.of(
                "resourceId", resource, "email", email, "start", "2027-03-01T10:00:00Z", "end", "2027-03-01T11:00:00Z");
    }

    /** Lets the time of the waiting jobs on these topics come, and waits for what follows. The pattern is SQL's. */
    static void makeDue(String topics) throws SQLException {
        letTimeCome(topics);
        awaitQuiet();
    }

    static void letTimeCome(String topics) throws SQLException {
        assertThat(app.sql("update eventbus.unrelayed set due_at = now(), since = now() where topic like '" + topics
                        + "' returning seq"))
                .isNotEmpty();
        // Any event wakes the relay, which would otherwise find them on its timer.
        publish("user.signed_in", Map.of("userId", "someone"));
    }

    private static void accepted(Client.Reply reply) {
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
    }
}
