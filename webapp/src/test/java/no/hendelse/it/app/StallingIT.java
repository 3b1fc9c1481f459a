package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.it.support.Trickles;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Neither slow clients nor a sandbox that is stuck keep live from answering. */
class StallingIT extends ApplicationTestBase {
    private static final int SANDBOX_CLIENTS = 100;

    @Test
    void bodiesThatTrickleHoldNoThreadAndGet408() throws Exception {
        int port = app.settings.port();
        try (Trickles read = new Trickles(port, 70, "/webhooks/stripe", "/login");
                Trickles refused = new Trickles(port, 70, "/api/bookings", "/platform/event-bus/confirm")) {
            assertThat(refused.statuses()).containsOnly("401", "302");

            assertThat(sandbox.get("/health/ready").status()).isEqualTo(200);
            assertThat(sandbox.post("/api/bookings", booking()).status()).isEqualTo(201);

            assertThat(read.answered()).isZero();
            assertThat(read.statuses()).containsOnly("408");
        }
    }

    @Test
    void aSandboxThatIsStuckHoldsAFewThreadsAndRefusesTheRest() throws Exception {
        besideLockedSandbox(sandbox, () -> {
            assertThat(app.live.get("/api/bookings").status()).isEqualTo(200);
            assertProblem(sandbox.get("/api/bookings"), 503, "Sandbox is busy");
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
        Settings node = new Settings(app.settings.variables());
        node.put("HOME", Checkout.scratch("stalling").toString());
        node.put("PORT", String.valueOf(Ports.pick()));
        node.put("LIVE_STRIPE_API_KEY", "sk_live_standin");
        node.put("LIVE_STRIPE_API_BASE", app.stripe.url());
        try (Run run = app.start(node).awaitReady()) {
            Client live = new Client(node.url(), node.require("LIVE_TOKEN"));
            IntStream.range(0, 5).forEach(warmUp -> medians(live));
            List<Double> usual = medians(live);
            List<Double> trickled;
            try (Trickles trickles = new Trickles(node.port(), 200, "/webhooks/stripe")) {
                trickled = medians(live);
                assertThat(trickles.answered()).isZero();
            }
            List<Double> locked =
                    besideLockedSandbox(new Client(node.url(), node.require("SANDBOX_TOKEN")), () -> medians(live));

            System.out.printf(
                    "A booking and health, in ms: usually %s, beside trickles %s, beside a locked sandbox %s%n",
                    usual, trickled, locked);
            assertThat(List.of(trickled, locked))
                    .allMatch(beside -> beside.get(0) <= 2 * usual.get(0) && beside.get(1) <= 2 * usual.get(1));
        }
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
            eventually(() ->
                    assertThat(statuses).hasSizeGreaterThan(SANDBOX_CLIENTS).containsOnly(503));
            return work.call();
        } finally {
            clients.shutdown();
            assertThat(clients.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }
    }
}
