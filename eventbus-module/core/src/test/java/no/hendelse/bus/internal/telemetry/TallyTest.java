package no.hendelse.bus.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TallyTest {
    private static final Tally.Line LINE = new Tally.Line("order.paid", "webhooks");

    private final Tally tally = new Tally();

    @Test
    void aBucketHasTheLatenciesUpToItsBoundToTheNanosecond() {
        tally.timed(LINE, "endpoint.1", Duration.ofMillis(1));
        tally.timed(LINE, "endpoint.1", Duration.ofMillis(1).plusNanos(1));
        tally.timed(LINE, "endpoint.1", Duration.ofDays(1));
        tally.timed(LINE, "endpoint.1", Duration.ofDays(1).plusNanos(1));

        assertThat(tally.snapshot().buckets().get("webhooks"))
                .containsEntry(Duration.ofMillis(1), 1L)
                .containsEntry(Duration.ofMillis(2), 2L)
                .containsEntry(Duration.ofHours(12), 2L)
                .containsEntry(Duration.ofDays(1), 3L);
    }

    @Test
    void endpointsShareTheirBucketsAndTheRelayHasNone() {
        tally.relayed("order.paid", 1);
        IntStream.range(0, 1000).forEach(n -> tally.timed(LINE, "endpoint." + n, Duration.ZERO));

        assertThat(tally.snapshot().buckets()).containsOnlyKeys("webhooks");
    }

    @Test
    void bucketsCountAndSumAgreeWhileDeliveriesAreCounted() {
        Duration latency = Duration.ofMillis(5);
        tally.timed(LINE, "endpoint.1", latency);
        CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
            for (int reading = 0; reading < 5000; reading++) {
                Tally.Snapshot snapshot = tally.snapshot();
                long inBucket = snapshot.buckets().get("webhooks").get(latency);
                assertThat(snapshot.totals().get(LINE))
                        .returns(inBucket, Tally.Figures::timed)
                        .returns(5 * inBucket, Tally.Figures::latencyMillis);
            }
        });

        while (!reader.isDone()) {
            tally.timed(LINE, "endpoint.1", latency);
        }
        reader.join();
    }
}
