package no.hendelse.bus;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RetryLaterTest {
    private static final Duration SCHEDULED = Duration.ofMinutes(5);

    @Test
    void notBeforeOnlyLengthensTheSchedulesWait() {
        assertThat(new RetryLater(Duration.ZERO, "").insteadOf(SCHEDULED)).isZero();
        assertThat(RetryLater.notBefore(Duration.ZERO, "").insteadOf(SCHEDULED)).isEqualTo(SCHEDULED);
        assertThat(RetryLater.notBefore(Duration.ofHours(1), "").insteadOf(SCHEDULED))
                .hasHours(1);
    }
}
