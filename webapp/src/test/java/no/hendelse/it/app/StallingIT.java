package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.LateWebhook;
import no.hendelse.it.support.Trickles;
import no.hendelse.it.support.WaitersFirst;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Neither slow clients nor a sandbox that is stuck keep live from answering. */
@WaitersFirst.MostlyWaits
@EnabledIfSystemProperty(
        named = "soak",
        matches = "true",
        disabledReason = "it waits out real timeouts; run it with -Dsoak=true")
class StallingIT extends ApplicationTestBase {
    private static final int SANDBOX_CLIENTS = 150;

    /** All in one test, since each part takes the ten seconds that a body has. */
    @Test
    void slowSendersKeepNobodyElseOutAndGet408OrWhatTheyAskedFor() throws Exception {
        int port = app.settings.port();
        try (Trickles read = new Trickles(port, 10, "/webhooks/stripe", "/login");
                Trickles refused = new Trickles(port, 70, "/api/bookings", "/platform/event-bus/confirm")) {
            assertThat(refused.statuses()).containsOnly("401", "302");
            assertThat(sandbox.get("/health/ready").status()).isEqualTo(200);
            assertThat(sandbox.post("/api/bookings", booking()).status()).isEqualTo(201);
            assertThat(read.answered()).isZero();

            List<Integer> statuses = Crowd.results(
                    IntStream.range(0, 170).boxed().toList(),
                    i -> LateWebhook.send(port, "192.0.2." + i, "pi_" + i, Duration.ofMillis(9700 + 4L * i)));

            assertThat(read.statuses()).containsOnly("408");
            assertThat(statuses).isSubsetOf(200, 408, 503).contains(408);
            assertThat(column("/api/bus/events?limit=1000&topic=webhook.stripe.received", "key"))
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, statuses.size())
                            .filter(i -> statuses.get(i) == 200)
                            .mapToObj(i -> "pi_" + i)
                            .toList());
        }
    }

    @Test
    void oneAddressWithMoreSlowBodiesThanItsShareIsRefusedAtOnceAndKeepsNobodyElseOut() throws Exception {
        int port = app.settings.port();
        try (Trickles trickles = new Trickles(port, 140, "/webhooks/stripe")) {
            eventually(() -> assertThat(trickles.answered()).isEqualTo(12));

            assertThat(LateWebhook.send(port, "192.0.2.1", "pi_other", Duration.ZERO))
                    .isEqualTo(200);
            assertThat(sandbox.post("/api/bookings", booking()).status()).isEqualTo(201);
            assertThat(trickles.answered()).isEqualTo(12);
        }
        eventually(() -> assertThat(LateWebhook.send(port, "127.0.0.1", "pi_same", Duration.ZERO))
                .isEqualTo(200));
    }

    @Test
    void aSandboxThatIsStuckHoldsAFewThreadsAndRefusesTheRest() throws Exception {
        besideLockedSandbox(sandbox, () -> {
            assertThat(app.live.get("/api/bookings").status()).isEqualTo(200);
            Crowd.each(
                    List.<Callable<Client.Reply>>of(
                            () -> sandbox.get("/api/bookings"),
                            () -> sandbox.get("/metrics"),
                            () -> sandbox.get("/calendars/sandbox/" + UUID.randomUUID() + ".ics"),
                            () -> sandbox.post("/platform/event-bus/replay", Map.of("all", true)),
                            () -> new Client(app.settings.url(), "hnd_sandbox_" + "0".repeat(48)).get("/api/bookings"),
                            () -> signed(succeeded("stuck", 1, "usd"), Application.SANDBOX_SECRET)),
                    call -> assertProblem(call.call(), 503, "Sandbox is busy"));
            return true;
        });

        eventually(() ->
                assertThat(sandbox.post("/api/bookings", booking()).status()).isEqualTo(201));
    }

    @Test
    void aBurstInSandboxWaitsItsTurn() {
        assertThat(atOnce(40, i -> sandbox.post("/api/bookings", booking()))).containsOnly(201);
    }

    @Test
    @EnabledIfSystemProperty(
            named = "scale.events",
            matches = "\\d+",
            disabledReason = "it is timed; run it with -Pscale")
    void liveTakesAtMostTwiceItsUsualTimeBesideEither() throws Exception {
        IntStream.range(0, 5).forEach(warmUp -> medians(app.live));
        List<Double> usual = medians(app.live);
        List<Double> trickled;
        try (Trickles trickles = new Trickles(app.settings.port(), 200, "/webhooks/stripe")) {
            trickled = medians(app.live);
            assertThat(trickles.answered()).isEqualTo(200 - 128);
        }
        List<Double> locked = besideLockedSandbox(sandbox, () -> medians(app.live));

        System.out.printf(
                "A booking and health, in ms: usually %s, beside trickles %s, beside a locked sandbox %s%n",
                usual, trickled, locked);
        assertThat(List.of(trickled, locked))
                .allMatch(beside -> beside.get(0) <= 2 * usual.get(0) && beside.get(1) <= 2 * usual.get(1));
    }

    /** In milliseconds, of a booking and of a health check. */
    private static List<Double> medians(Client live) {
        return List.of(
                median(() -> assertThat(live.post("/api/bookings", booking()).status())
                        .isEqualTo(201)),
                median(() -> assertThat(live.get("/health/ready").status()).isEqualTo(200)));
    }

    private static double median(Runnable request) {
        return LongStream.range(0, 101)
                        .map(i -> {
                            long began = System.nanoTime();
                            request.run();
                            return System.nanoTime() - began;
                        })
                        .sorted()
                        .toArray()[50]
                / 1e6;
    }

    /** Sandbox's clients book on a locked table, and try again a second after each refusal, as its Retry-After says. */
    private static <T> T besideLockedSandbox(Client client, Callable<T> work) throws Exception {
        ExecutorService clients = Executors.newCachedThreadPool();
        Queue<Integer> statuses = new ConcurrentLinkedQueue<>();
        try (Connection blocker = Services.connect("SANDBOX", app.settings);
                Statement sql = blocker.createStatement()) {
            sql.execute("begin; lock booking.bookings");
            for (int i = 0; i < SANDBOX_CLIENTS; i++) {
                Future<?> unused = clients.submit(() -> {
                    while (!clients.isShutdown()) {
                        statuses.add(client.post("/api/bookings", booking()).status());
                        Thread.sleep(Duration.ofSeconds(1).toMillis());
                    }
                    return true;
                });
            }
            eventually(() -> assertThat(statuses).isNotEmpty().containsOnly(503));
            return work.call();
        } finally {
            clients.shutdown();
            assertThat(clients.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }
    }
}
