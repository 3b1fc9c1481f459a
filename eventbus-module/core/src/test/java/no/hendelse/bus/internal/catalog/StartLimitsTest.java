package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartLimitsTest {
    @ParameterizedTest
    @CsvSource({"5/s, PT0.2S", "' 5 / S ', PT0.2S", "100/m, PT0.6S", "10/30s, PT3S", "1/d, PT24H"})
    void aRateIsTheTimeBetweenTwoStarts(String rate, Duration interval) {
        assertThat(StartLimits.parse(rate, 0).interval()).isEqualTo(interval);
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "0/s", "-1/s", "0.5/s", "5/week", "5/0s", "1001/s"})
    void anyOtherIsQuotedInItsRefusal(String rate) {
        assertThatThrownBy(() -> StartLimits.parse(rate, 0)).hasMessageStartingWith("'" + rate + "' is");
    }

    @ParameterizedTest
    @CsvSource({"PT0S, PT1S", "PT8S, PT8S", "PT1H, PT1M"})
    void probesComeAtDoublingTimesAndAtLeastEveryMinute(Duration openFor, Duration gap) {
        assertThat(StartLimits.parse("", 3).gap(Optional.of(openFor))).isEqualTo(gap);
    }
}
