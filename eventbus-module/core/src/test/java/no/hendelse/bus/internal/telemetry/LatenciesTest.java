package no.hendelse.bus.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LatenciesTest {
    @Test
    void aQuantileLiesInTheStepOfItsDeliveryAndIsNeverAboveTheSlowest() {
        Latencies latencies = new Latencies();
        assertThat(latencies.quantile(0.5)).isZero();
        latencies.add(10, 50);
        latencies.add(20, 49);
        latencies.add(65_000, 1);

        assertThat(latencies.steps()).map(Latencies.Step::upToMillis).containsExactly(10L, 25L, 300_000L);
        assertThat(Stream.of(0.2, 0.5, 0.99, 1.0).map(latencies::quantile)).containsExactly(7L, 10L, 20L, 65_000L);
    }
}
