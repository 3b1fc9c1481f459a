package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A backlog goes out to Kafka, and another comes in, while the heap is measured. */
@EnabledIfSystemProperty(
        named = "backlog.events",
        matches = "\\d+",
        disabledReason = "it takes minutes; run it with -Dbacklog.events=500000")
class BridgeBacklogTest extends BridgeTestBase {
    private static final int SAMPLES = 5;

    private final int events = Integer.getInteger("backlog.events");

    @Override
    TestBroker broker() {
        return TestBroker.get("kafka");
    }

    @Test
    void anExportKeepsAFlatHeap() throws Exception {
        broker().create(place);
        bridge("out", "export", "order.placed", "export.to", place);
        startPaused("bridge.out");
        sql(Rows.unrelayed("""
                select 'evt_sandbox_' || n, 'order.placed', 1, 'k' || n %% 1000, json_build_object('orderId', 'k' || n %% 1000, 'n', n, 'note', repeat('x', 260))::text
                from generate_series(1, %d) n""".formatted(events)));
        await().atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> {
                    node.tick();
                    return sql("select 1 from eventbus.unrelayed limit 1").isEmpty();
                });

        drain(
                "bridge.out",
                "select " + events
                        + " - count(*) from eventbus.outbox_deliveries where subscriber = 'bridge.out' and settled_at is null");
    }

    @Test
    void anImportKeepsAFlatHeap() throws Exception {
        broker().create(place);
        bridge("in", "import", "stock.moved", "import.from", place);
        startPaused("bridge.in");
        for (int from = 0; from < events; from += events / 10) {
            broker().send(
                            place,
                            IntStream.range(from, from + events / 10)
                                    .mapToObj(n -> new TestBroker.Plain(
                                            "k" + n % 1000,
                                            Map.of(),
                                            moved("k" + n % 1000, n).body()))
                                    .toList());
        }

        drain("bridge.in", "select imported from eventbus.bridges");
    }

    private void startPaused(String bridge) {
        start();
        sql("delete from eventbus.subscribers where name = 'local'");
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).pause(bridge, OPERATOR));
    }

    private void drain(String bridge, String progress) {
        List<Long> megabytes = new ArrayList<>(List.of(liveHeap()));
        Instant began = Instant.now();
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).resume(bridge, OPERATOR));
        for (int i = 1; i <= SAMPLES; i++) {
            long wanted = (long) events * i / SAMPLES;
            await().pollInterval(Duration.ofSeconds(1))
                    .atMost(Duration.ofMinutes(10))
                    .until(() -> Long.parseLong(sql(progress).get(0)) >= wanted);
            megabytes.add(liveHeap());
        }
        System.out.printf(
                "%s drained %d in %d s. Live heap in MB: %s%n",
                bridge, events, Duration.between(began, Instant.now()).toSeconds(), megabytes);
        assertThat(Collections.max(megabytes) - megabytes.get(0)).isLessThan(40);
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
    }
}
