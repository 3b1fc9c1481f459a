package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.launcher.Services;
import org.junit.jupiter.api.Test;

class MailIT extends ApplicationTestBase {
    @Test
    void aMailThatGoesTwiceHasOneMessageIdAndUsersTextStaysInItsBody() throws Exception {
        String id = sandbox.post("/api/bookings", booking("resourceId", "Gård Bcc: x@example.com"))
                .text("id");
        awaitQuiet();
        String notification = column("/api/notifications?bookingId=" + id, "id").get(0);

        // As if the node had died between the mail and the commit.
        app.sql("""
                update notifications.notifications set mailed_at = null;
                update eventbus.outbox_deliveries set state = 'dead', died_at = now(), settled_at = null, alarmed = true where subscriber = 'mail'""");
        sandbox.post("/platform/event-bus/replay", Map.of("all", true));
        awaitQuiet();

        assertThat(app.mail.getReceivedMessages()).hasSize(2).allSatisfy(mail -> {
            assertThat(mail.getMessageID()).isEqualTo("<" + notification + "@localhost>");
            assertThat(mail.getAllRecipients()).extracting(Object::toString).containsExactly("booker@example.com");
            assertThat(mail.getContent()).asString().contains("Gård Bcc: x@example.com");
        });
        assertThat(column("/api/notifications?bookingId=" + id, "mailedAt")).doesNotContain("");
    }

    @Test
    void anInternationalAddressIsMailedAsItselfOrFailsWithTheReason() {
        Stream.of("post@blåbær.example", "ašlak@example.org", "info@straße.example")
                .forEach(email -> sandbox.post("/api/bookings", booking("email", email)));
        awaitQuiet();

        // GreenMail offers SMTPUTF8, and reads a header's bytes as Latin-1.
        assertThat(app.mail.getReceivedMessages())
                .extracting(mail -> new String(mail.getHeader("To")[0].getBytes(ISO_8859_1), UTF_8))
                .containsExactlyInAnyOrder("post@xn--blbr-roah.example", "ašlak@example.org");
        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .singleElement()
                .asString()
                .contains("xn-- form")
                .doesNotContain("info@");
    }

    @Test
    void anAddressThatWouldReachOthersIsNotMailed() {
        Providers.publish("user.signed_up", Map.of("userId", "u-2", "email", "root,a@example.com"));
        awaitQuiet();

        assertThat(app.mail.getReceivedMessages()).isEmpty();
        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .singleElement()
                .asString()
                .contains("not an address");
    }

    @Test
    void aMailThatHangsDelaysNoOther() throws Exception {
        sandbox.post("/api/bus/subscribers/mail/pause", Map.of());
        sandbox.post("/api/bookings", booking("email", "hanging@example.com"));
        eventually(() -> assertThat(column("/api/bus/deliveries?subscriber=mail", "state"))
                .hasSize(1));
        try (Connection other = Services.connect("SANDBOX", app.settings);
                Statement sql = other.createStatement()) {
            sql.execute("begin; select from notifications.notifications for update");
            sandbox.post("/api/bus/subscribers/mail/resume", Map.of());

            sandbox.post("/api/bookings", booking("email", "next@example.com"));

            eventually(() -> assertThat(column("/api/bus/deliveries?subscriber=mail", "state"))
                    .containsExactly("pending", "delivered"));
        }
    }

    @Test
    void aTenantIsMailedWhatOvertookItsAddressAndNothingEarlier() throws Exception {
        Providers.publish(
                "resource.published", Map.of("resourceId", "old", "tenantId", "west", "title", "The old hall"));
        awaitQuiet();
        app.sql("alter table notifications.contacts add constraint refused check (false)");
        try {
            Providers.publish(
                    "subscription.upgraded",
                    Map.of(
                            "tenantId",
                            "west",
                            "plan",
                            "plus",
                            "price",
                            Map.of("minor", 100, "currency", "NOK"),
                            "contactEmail",
                            "west@example.com"));
            Providers.publish(
                    "resource.published", Map.of("resourceId", "new", "tenantId", "west", "title", "The new hall"));
            awaitQuiet();
        } finally {
            app.sql("alter table notifications.contacts drop constraint refused");
        }

        sandbox.post("/platform/event-bus/replay", Map.of("tenantId", "west"));

        awaitQuiet();
        assertThat(app.mail.getReceivedMessages())
                .extracting(mail -> mail.getContent().toString().strip())
                .containsExactlyInAnyOrder(
                        "The new hall is on the marketplace.", "You are on plus, at 1.00 NOK a month.");
    }
}
