package no.hendelse.webapp.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoginLimitTest {
    private final LoginLimit limit = new LoginLimit();
    private final Instant now = Instant.parse("2027-01-01T00:00:00Z");

    @Test
    void anAddressGetsTenFailuresAMinute() {
        assertThat(IntStream.range(0, 15).filter(i -> limit.admit("a", now.plusSeconds(i))))
                .hasSize(10);
        assertThat(limit.admit("b", now.plusSeconds(59))).isTrue();
        assertThat(limit.admit("a", now.plusSeconds(59))).isFalse();
        assertThat(limit.admit("a", now.plusSeconds(60))).isTrue();
    }

    @Test
    void loginsThatSucceedDoNotCount() {
        for (int i = 0; i < 50; i++) {
            assertThat(limit.admit("a", now)).isTrue();
            limit.succeeded("a");
        }
    }
}
