package no.hendelse.bus.internal.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LatenciesTest {
    @Test
    void aQuantileLiesInTheStepOfItsDelivery() {
        Latencies latencies = new Latencies();
        assertThat(latencies.quantile(0.5)).isZero();
        latencies.add(10, 50);
        latencies.add(11, 49);
        latencies.add(Long.MAX_VALUE, 1);

        assertThat(latencies.byStep()).isEqualTo(Map.of(10L, 50L, 25L, 49L, 86_400_000L, 1L));
        assertThat(Stream.of(0.2, 0.5, 0.99, 1.0).map(latencies::quantile)).containsExactly(7L, 10L, 25L, 86_400_000L);
    }
}
