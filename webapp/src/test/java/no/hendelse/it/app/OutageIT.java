package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.WaitersFirst;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The application comes through an outage of its broker or database with no restart and no attempt used. */
@WaitersFirst.MostlyWaits
class OutageIT extends ApplicationTestBase {
    private static void assertPaidWithOneAttemptEach(String id) {
        awaitQuiet();
        assertThat(state(id)).isEqualTo("paid");
        assertThat(entries(id)).hasSize(1);
        assertThat(column("/api/bus/deliveries", "attempts")).containsOnly("1");
    }

    @Test
    void deliveriesGoOnWhileTheBrokerIsAway() throws Exception {
        String id = approved();
        app.services.artemis().stop();
        try {
            assertThat(signed(succeeded(id, 2000, "usd"), Application.SANDBOX_SECRET)
                            .status())
                    .isEqualTo(200);
            assertThat(sandbox.post("/api/bookings", booking()).status()).isEqualTo(201);
            assertPaidWithOneAttemptEach(id);

            eventually(() -> assertThat(sandbox.get("/health/ready").body())
                    .contains("\"status\":\"UP\"", "\"sandbox-broker\":\"DOWN\""));
            assertThat(sandbox.get("/metrics").body())
                    .contains("hendelse_connection_up{environment=\"sandbox\",to=\"broker\"} 0");
        } finally {
            app.services.artemis().start();
        }
        eventually(() -> assertThat(sandbox.get("/health/ready").body()).doesNotContain("DOWN"));
    }

    @Test
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    void deliveriesGoOnInOrderWhileTheBrokerBlocksSends() throws Exception {
        approved();
        ActiveMQServer broker = app.services.artemis().server();
        String address = "hendelse.sandbox."
                + app.sql("select id from eventbus.installation").get(0) + ".topic.booking.created";
        List<String> booked = new ArrayList<>();
        broker.getAddressSettingsRepository()
                .addMatch(
                        address,
                        new AddressSettings()
                                .setAddressFullMessagePolicy(AddressFullMessagePolicy.BLOCK)
                                .setMaxSizeBytes(2000));
        broker.createQueue(QueueConfiguration.of("never-read").setAddress(address));
        try {
            // Until the credit that the relay had left is used up.
            eventually(() -> {
                // A node that runs alone sends too few wake-ups to use the credit up.
                app.sql(
                        "insert into eventbus.nodes (id, name, seen_at) values ('other', 'other', now()) on conflict (id) do update set seen_at = now()");
                IntStream.range(0, 10)
                        .forEach(i -> booked.add(
                                sandbox.post("/api/bookings", booking()).text("id")));
                assertThat(sandbox.get("/health/ready").body())
                        .contains("\"status\":\"UP\"", "\"sandbox-broker\":\"DOWN\"");
            });
            awaitQuiet();
        } finally {
            broker.getAddressSettingsRepository().removeMatch(address);
            broker.destroyQueue(SimpleString.of("never-read"));
            app.sql("delete from eventbus.nodes where id = 'other'");
        }

        assertThat(app.sql("select booking_id from audit.records order by seq"))
                .endsWith(booked.toArray(String[]::new));
        eventually(() -> assertThat(sandbox.get("/health/ready").body()).doesNotContain("DOWN"));
    }

    @Test
    void aRetryThatWaitedInALostJournalComesAllTheSame() throws Exception {
        String id = approved();
        app.sql(Rows.relayed(
                "id, topic, version, key, payload",
                "select id || '_again', topic, version, key, payload from eventbus.outbox_events where topic = 'booking.approved'",
                """
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, generation, state, due_at)
                select position, 'notifications', seq, topic, key, 1, 'failing', now() + interval '1 hour' from relayed"""));
        stripeWebhookIsHeldBehindIt(id);

        app.services.artemis().stop();
        FileUtils.cleanDirectory(app.services.artemis().folder().toFile());
        app.services.artemis().start();
        app.sql("update eventbus.outbox_deliveries set due_at = now() where state = 'failing'");

        assertPaidWithOneAttemptEach(id);
        assertThat(column("/api/notifications?bookingId=" + id, "topic"))
                .endsWith("booking.approved", "booking.approved", "payment.captured");
    }

    private static void stripeWebhookIsHeldBehindIt(String id) {
        signed(succeeded(id, 2000, "usd"), Application.SANDBOX_SECRET);
        eventually(() -> assertThat(column("/api/bus/deliveries?state=held", "subscriber"))
                .containsExactly("notifications"));
    }

    @Test
    void withoutTheDatabaseStripeIsAskedToTryAgain() throws Exception {
        String id = approved();
        String webhook = succeeded(id, 2000, "usd");
        app.services.postgres().stop();
        try {
            assertProblem(signed(webhook, Application.SANDBOX_SECRET), 503, "again");
            assertProblem(sandbox.post("/api/bookings", booking()), 503, "database");
            eventually(() -> assertThat(sandbox.get("/health/ready").status()).isEqualTo(503));
        } finally {
            app.services.postgres().start();
        }

        stripeSends(webhook);

        assertPaidWithOneAttemptEach(id);
        eventually(() -> assertThat(sandbox.get("/health/ready").status()).isEqualTo(200));
        eventually(() -> assertThat(sandbox.get("/health/ready").body()).contains("\"sandbox-database\":\"UP\""));
        List<String> secrets = app.settings.variables().entrySet().stream()
                .filter(setting -> setting.getKey().matches(".*_(PASSWORD|TOKEN|KEY|SECRET)"))
                .map(Map.Entry::getValue)
                .toList();
        assertThat(FileUtils.listFiles(new File(app.settings.require("HOME"), "logs"), null, true))
                .isNotEmpty()
                .noneMatch(
                        log -> secrets.stream().anyMatch(org.assertj.core.util.Files.contentOf(log, UTF_8)::contains));
    }
}
