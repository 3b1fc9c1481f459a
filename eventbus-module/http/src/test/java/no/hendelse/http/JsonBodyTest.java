package no.hendelse.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.charset.Charset;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonBodyTest {
    private static final String BODY = "{\r\n\t\"name\": \" Øvre sal \",\r\n\t\"amount\": 9007199254740993\r\n}\r\n";

    private static JsonBody read(byte[] body) {
        return new JsonBody(body, "name", "amount");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false"})
    void aBodyAsNotepadOrPowerShellSavesItIsReadTheSame(String encoding, boolean mark) {
        JsonBody body = read(((mark ? "\uFEFF" : "") + BODY).getBytes(Charset.forName(encoding)));

        assertThat(body.text("name")).isEqualTo("Øvre sal");
        assertThat(body.wholeNumber("amount")).isEqualTo(9_007_199_254_740_993L);
    }

    @Test
    void aWindowsCodePageIsRefusedAndNotMisread() {
        assertThatThrownBy(() -> read(BODY.getBytes(Charset.forName("windows-1252"))))
                .hasMessageContaining("UTF-8");
    }

    @Test
    void nestingPastTheLimitIsRefusedByName() {
        assertThatThrownBy(() -> read(("{\"name\":" + "[".repeat(100_000)).getBytes(UTF_8)))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("nesting depth", "100");
    }

    @Property(seed = "1", tries = 3000)
    void anyDamageIsReadOrGetsA400(@ForAll @IntRange(max = 55) int at, @ForAll @Size(max = 4) byte[] damage) {
        byte[] body = BODY.getBytes(UTF_8);
        System.arraycopy(damage, 0, body, at, Math.min(damage.length, body.length - at));

        Throwable refusal = catchThrowable(() -> {
            read(body).text("name");
            read(body).wholeNumber("amount");
        });

        if (refusal != null) {
            assertThat(refusal)
                    .isInstanceOfSatisfying(
                            Problem.class,
                            problem -> assertThat(problem.getResponse().getStatus())
                                    .isEqualTo(400));
        }
    }
}
