package no.hendelse.bus.internal.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelayTest {
    @ParameterizedTest
    @CsvSource({"2, 1, 3", "15, 2, 6", "64, 4, 28", "120, 7, 50", "2, 5000, 50"})
    void thePauseGrowsWithTheRoundAndIsNeverOver50Ms(int events, int tookMillis, int pauseMillis) {
        assertThat(Relay.pauseAfter(events, Duration.ofMillis(tookMillis))).hasMillis(pauseMillis);
    }
}
