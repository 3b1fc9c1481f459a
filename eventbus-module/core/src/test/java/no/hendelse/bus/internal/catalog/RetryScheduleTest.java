package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetryScheduleTest {
    @Test
    void theDefaultIsSixAttemptsWithWaitsFromAMinuteToADay() {
        assertThat(IntStream.rangeClosed(1, 6).mapToObj(RetrySchedule.DEFAULT::waitAfter))
                .containsExactly(
                        Optional.of(Duration.ofMinutes(1)),
                        Optional.of(Duration.ofMinutes(5)),
                        Optional.of(Duration.ofMinutes(30)),
                        Optional.of(Duration.ofHours(6)),
                        Optional.of(Duration.ofDays(1)),
                        Optional.empty());
    }

    @Test
    void caseAndSpacesDoNotMatter() {
        assertThat(RetrySchedule.parse(" 1M, 5 m,PT30M ,6H,86400000ms")).isEqualTo(RetrySchedule.DEFAULT);
        assertThat(RetrySchedule.parse(" None ").waitAfter(1)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "1m,,5m", "-1s", "1.5h", "1w", "PT-1S", "999999999999d"})
    void whatIsNoWaitIsRefused(String text) {
        assertThatThrownBy(() -> RetrySchedule.parse(text)).isInstanceOf(IllegalArgumentException.class);
    }
}
