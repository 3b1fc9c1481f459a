package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.engine.Builds.Common.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Rates, throttling and breakers, on two nodes with no tick. */
@ParameterizedClass
@EnumSource(Mode.class)
class PacingTest extends ClusterTest {
    @Parameter
    Mode mode;

    static final class Limited {
        @Subscriber(value = "carrier", rate = "5/s", concurrency = 4, retries = "none")
        static class Carrier extends Builds.Scripted {
            @Handles(external = true)
            void on(Outside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("carrier", event, envelope, delivery);
            }
        }
    }

    static final class Guarded {
        @Subscriber(value = "carrier", breaker = 3, retries = "100ms,100ms,100ms")
        static class Carrier extends Builds.Scripted {
            @Handles
            void on(Outside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("carrier", event, envelope, delivery);
            }
        }
    }

    static final class Fused {
        @Subscriber(value = "carrier", breaker = 1, order = Subscriber.Order.PER_TOPIC, retries = "10ms")
        static class Carrier extends Builds.Scripted {
            @Handles
            void on(Outside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("carrier", event, envelope, delivery);
            }
        }
    }

    private List<Node> nodes;

    private void start(Class<?> build, Script.Behaviour carrier) {
        nodes = List.of(node(mode, build).start(), node(mode, build).start());
        nodes.forEach(node -> node.get(Script.class).on("carrier", carrier));
    }

    private void order(int from, int to) {
        IntStream.rangeClosed(from, to).forEach(n -> nodes.get(n % 2).fire(new Outside("k" + n, n)));
    }

    private SubscriberStatus status() {
        return Environment.SANDBOX.call(
                () -> nodes.get(0).get(Subscribers.class).get("carrier"));
    }

    private static void awaitDelivered(int count) {
        await().atMost(Duration.ofSeconds(30L + count))
                .untilAsserted(
                        () -> assertThat(sql("select 1 from eventbus.outbox_deliveries where state = 'delivered'"))
                                .hasSize(count));
    }

    /** Answers 429 to a call that is the sixth within a second. */
    private static final class StandIn implements HttpHandler {
        private final Deque<Long> taken = new ArrayDeque<>();
        private int refusals;

        @Override
        public synchronized void handle(HttpExchange call) throws IOException {
            long now = System.nanoTime();
            taken.removeIf(time -> now - time >= Duration.ofSeconds(1).toNanos());
            boolean allowed = taken.size() < 5 && taken.add(now);
            refusals += allowed ? 0 : 1;
            call.sendResponseHeaders(allowed ? 204 : 429, -1);
            call.close();
        }

        synchronized int refusals() {
            return refusals;
        }
    }

    @Test
    void twoNodesKeepToOneRate() throws IOException {
        int calls = Boolean.getBoolean("soak") && mode == Mode.ARTEMIS ? 500 : 20;
        StandIn api = new StandIn();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", api);
        server.start();
        HttpClient http = HttpClient.newHttpClient();
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://localhost:" + server.getAddress().getPort()))
                .build();
        try {
            start(Limited.class, call -> {
                if (http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 429) {
                    throw new Throttled(Duration.ofSeconds(1), "429");
                }
            });
            long began = System.nanoTime();
            order(1, calls);

            awaitDelivered(calls);

            List<Integer> byNode = nodes.stream()
                    .map(node -> node.get(Script.class).calls("carrier").size())
                    .toList();
            System.out.printf(
                    "%d calls in %.1f s, by node %s, %d refused%n",
                    calls, (System.nanoTime() - began) / 1e9, byNode, api.refusals());
            assertThat(api.refusals()).isLessThanOrEqualTo(calls > 100 ? 5 : 2);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void throttlingStopsTheWholeSubscriberAndUsesNoAttempt() {
        List<Instant> calls = new CopyOnWriteArrayList<>();
        start(Guarded.class, call -> {
            calls.add(Instant.now());
            if (calls.size() <= 5) {
                throw new IllegalStateException(new Throttled(Duration.ofMillis(200), "429"));
            }
        });

        order(1, 8);

        awaitDelivered(8);
        assertThat(sql("select attempts from eventbus.outbox_deliveries")).containsOnly("1");
        assertThat(Duration.between(calls.get(0), calls.get(5))).isGreaterThanOrEqualTo(Duration.ofMillis(800));
    }

    @Test
    void throttlingPastTheBoundIsAFailure() {
        start(Limited.class, call -> {
            throw new Throttled(Duration.ofMillis(100), "429");
        });
        order(1, 1);
        eventually(() -> assertThat(
                        sql("select 1 from eventbus.outbox_deliveries where throttled_ms > 100 and attempts = 0"))
                .isNotEmpty());

        sql("update eventbus.outbox_deliveries set throttled_ms = 3600000");

        eventually(() -> assertThat(sql("select state || ' ' || last_error from eventbus.outbox_deliveries"))
                .containsExactly("dead no.hendelse.bus.Throttled: 429"));
    }

    @Test
    void aBreakerStopsTheCallsProbesAtNoAttemptAndGoesOnByItself() {
        AtomicBoolean down = new AtomicBoolean(true);
        AtomicInteger calls = new AtomicInteger();
        start(Guarded.class, call -> {
            calls.incrementAndGet();
            assertThat(down).isFalse();
        });

        order(1, 30);

        eventually(() -> assertThat(sql("select 1 from eventbus.outbox_deliveries where probed"))
                .hasSize(2));
        assertThat(status().breakerOpenedAt()).isNotNull();
        assertThat(calls.get()).isLessThan(12);
        assertThat(sql("select count(distinct position) from eventbus.failed_attempts"))
                .containsExactly("3");
        down.set(false);
        awaitDelivered(30);
        assertThat(status().breakerOpenedAt()).isNull();
    }

    @Test
    void failuresOnOneKeyOrPermanentOnesOpenNoBreaker() {
        start(Guarded.class, call -> {
            throw call.event().n() == 1 ? new IllegalStateException("again") : new PermanentFailure("never");
        });

        order(1, 5);

        eventually(() -> assertThat(status().counts().dead()).isEqualTo(5));
        assertThat(status().breakerOpenedAt()).isNull();
    }

    @Test
    void eventsThatFailByThemselvesDoNotKeepABreakerOpen() {
        start(Guarded.class, call -> assertThat(call.event().n()).isGreaterThan(4));

        order(1, 10);

        awaitDelivered(6);
        eventually(() -> assertThat(sql("select state from eventbus.outbox_deliveries where ordering_key = 'k4'"))
                .containsExactly("dead"));
    }

    @Test
    void badEventsBehindAnOpenBreakerEndAsDeadLettersAlsoWhenNothingElseComes() {
        start(Fused.class, call -> assertThat(call.event().n()).isGreaterThan(2));
        order(1, 3);

        for (int bad = 1; bad <= 2; bad++) {
            eventually(() -> assertThat(status().counts().dead()).isOne());
            Environment.SANDBOX.run(() ->
                    nodes.get(0).get(FailedDeliveries.class).discard(FailureFilter.ALL, new Operator("tester", "bad")));
        }

        awaitDelivered(1);
        assertThat(sql("select attempts from eventbus.outbox_deliveries order by position"))
                .containsExactly("2", "2", "1");
    }
}
