package no.hendelse.it.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.PgBouncer;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.Shell;
import no.hendelse.it.support.Tour;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Postgres;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The application on databases as companies run them: behind a pooler, with a replica, and with rules. */
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock("the production services")
@EnabledIfSystemProperty(
        named = "pgbouncer",
        matches = ".+",
        disabledReason = "it takes minutes; run it with -Dpgbouncer=PROGRAM")
class ProductionIT {
    private static final String CAPTURE = "\"kind\":\"capture\"";

    private final Settings shared = new Settings(Map.of());
    private Home home;
    private Services services;

    private record Node(Settings settings, Run run) implements AutoCloseable {
        String tour() throws IOException, InterruptedException {
            run.awaitReady();
            return Tour.take(Path.of(settings.require("HOME")), settings.port());
        }

        Client.Reply get(String path) {
            return new Client(settings.url(), settings.require("SANDBOX_TOKEN")).get(path);
        }

        boolean awaitedComparison() {
            return new Client(settings.url(), settings.require("SANDBOX_TOKEN"))
                    .post("/api/accounting/compared", Map.of("reason", "nothing is missing"))
                    .json()
                    .required("resumed")
                    .asBoolean();
        }

        void awaitHealth(int status) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> get("/health/ready").status() == status);
        }

        @Override
        public void close() {
            run.close();
        }
    }

    @BeforeEach
    void startServices() throws Exception {
        home = new Home(Checkout.scratch("production-services"));
        services = Services.start(home, shared);
    }

    @AfterEach
    void stopServices() throws Exception {
        services.close();
        home.close();
    }

    private Node start(String name) throws IOException {
        Settings own = new Settings(shared.variables());
        own.put("HOME", Checkout.scratch("production-" + name).toString());
        own.put("PORT", String.valueOf(Ports.pick()));
        return new Node(own, new Run(own.variables()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoNodesWorkBehindPgBouncer(boolean withBroker) throws Exception {
        if (!withBroker) {
            shared.put("BROKER_URL", "none");
        }
        try (PgBouncer pooler = new PgBouncer(
                        System.getProperty("pgbouncer"), services.postgres().port(), shared);
                Node one = start("one");
                Node other = start("other")) {
            other.run().awaitReady();
            assertThat(one.tour()).contains(CAPTURE);
            // The tour names its hall by the second.
            long second = Instant.now().getEpochSecond();
            await().until(() -> Instant.now().getEpochSecond() > second);
            assertThat(other.tour()).contains(CAPTURE);

            assertThat(one.get("/api/bus/deliveries").items())
                    .allMatch(delivery -> delivery.required("attempts").asInt() <= 1);
            assertThat(one.run().output() + other.run().output()).doesNotContain("prepared statement \"");
        }
    }

    @Test
    void aNodeFollowsAFailoverToAStreamingReplica() throws Exception {
        Postgres primary = services.postgres();
        try (Home other = new Home(Checkout.scratch("production-replica"));
                Postgres replica = primary.replicaIn(other)) {
            for (String name : List.of("LIVE_DB_URL", "SANDBOX_DB_URL")) {
                shared.put(
                        name,
                        shared.require(name)
                                        .replace(
                                                ":" + primary.port(),
                                                ":" + primary.port() + ",127.0.0.1:" + replica.port())
                                + "?targetServerType=primary");
            }
            try (Node node = start("one")) {
                assertThat(node.tour()).contains(CAPTURE);

                assertThat(node.awaitedComparison()).isFalse();
                primary.stop();
                node.awaitHealth(503);
                assertThat(node.get("/api/bookings").status()).isEqualTo(503);
                replica.promote();
                node.awaitHealth(200);

                await().atMost(Duration.ofMinutes(1))
                        .until(() -> !node.get("/health/ready").body().contains("DOWN"));
                assertThat(node.tour()).contains(CAPTURE);
                assertThat(node.get("/api/ledger/entries").items()).hasSize(2);
                assertThat(node.awaitedComparison()).isTrue();
                assertThat(node.get("/api/bus/deliveries").items())
                        .allMatch(delivery -> delivery.required("attempts").asInt() <= 1);
            }
        }
    }

    @Test
    void aFullDiskGives503AlsoInHealthUntilThereIsRoom() throws Exception {
        Path disk = Files.createDirectories(home.path().resolve("postgres/disk"));
        Map<String, String> names = Map.of("DISK", disk.toString());
        assumeTrue(
                Shell.run(
                                "mount -t tmpfs -o size=40m,mode=700 tmpfs \"$DISK\" && chown --reference=\"$DISK/../data\" \"$DISK\" && echo yes || true",
                                names)
                        .contains("yes"),
                "a small disk cannot be mounted here");
        try {
            services.postgres().runAsSuperuser("postgres", "create tablespace small location '" + disk + "'");
            services.postgres().runAsSuperuser("postgres", "alter database live set tablespace small");
            shared.put("LIVE_STRIPE_API_KEY", "sk_live_unused");
            shared.put("LIVE_STRIPE_WEBHOOK_SECRET", "whsec_unused");
            shared.put("LIVE_STRIPE_API_BASE", "http://127.0.0.1:" + Ports.pick());
            try (Node node = start("one")) {
                node.run().awaitReady();
                Client live = new Client(node.settings().url(), shared.require("LIVE_TOKEN"));
                Shell.run("cat /dev/zero > \"$DISK/filler\" || true", names);

                assertThat(book(live)).isEqualTo(503);
                node.awaitHealth(503);
                await().during(Duration.ofSeconds(3))
                        .until(() -> node.get("/health/ready").status() == 503);

                Files.delete(disk.resolve("filler"));
                node.awaitHealth(200);
                assertThat(book(live)).isEqualTo(201);
            }
        } finally {
            services.postgres().stop();
            Shell.run("umount \"$DISK\"", names);
        }
    }

    private static int book(Client client) {
        return client.post(
                        "/api/bookings",
                        Map.of(
                                "tenantId",
                                "t",
                                "resourceId",
                                UUID.randomUUID(),
                                "email",
                                "a@example.com",
                                "start",
                                "2027-03-01T10:00:00Z",
                                "end",
                                "2027-03-01T11:00:00Z",
                                "amount",
                                2000,
                                "currency",
                                "NOK",
                                "provider",
                                "stripe"))
                .status();
    }

    @Test
    void anExtensionThatTheServerRefusesIsNamedWithItsCure() throws Exception {
        services.postgres().runAsSuperuser("live", """
                create function refuse() returns event_trigger language plpgsql as $$ begin raise 'not allow-listed'; end $$;
                create event trigger listed_only on ddl_command_start when tag in ('CREATE EXTENSION') execute function refuse()""");
        try (Node node = start("one")) {
            assertThat(node.run().awaitRefusal())
                    .contains("needs PostgreSQL's extension btree_gist", "not allow-listed");
        }
    }
}
