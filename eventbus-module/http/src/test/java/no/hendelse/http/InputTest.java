package no.hendelse.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    @Provide
    Arbitrary<String> spellings() {
        return Arbitraries.of(
                "uuuu-MM-dd'T'HH:mm:ssXXX",
                "uuuu-MM-dd't'HH:mm:ss.SSSxxx",
                "uuuu-MM-dd HH:mm:ssxx",
                " uuuu-MM-dd HH:mm:ss xxx ");
    }

    @Property(seed = "1")
    void aTimeIsTheSameInEverySpellingAndZone(
            @ForAll @LongRange(max = 200_000_000_000L) long second,
            @ForAll @IntRange(min = -48, max = 56) int quarters,
            @ForAll("spellings") String spelling) {
        Instant time = Instant.ofEpochSecond(second);
        String typed = DateTimeFormatter.ofPattern(spelling, Locale.ROOT)
                .format(time.atOffset(ZoneOffset.ofTotalSeconds(quarters * 900)));

        assertThat(Input.instant("start", typed)).isEqualTo(time);
        assertThat(Input.moment("since", typed, NOW)).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-03-01 10:00:00 UTC", "2027-03-01T11:00:00 01:00"})
    void aTimeFromTheConsoleOrThroughAUrlIsRead(String typed) {
        assertThat(Input.moment("since", typed, NOW)).isEqualTo("2027-03-01T10:00:00Z");
    }

    @Property(seed = "2")
    void aTimeWithNoZoneIsNeverGuessed(@ForAll @LongRange(max = 200_000_000_000L) long second) {
        String typed = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC).toString();

        assertThatThrownBy(() -> Input.moment("since", typed, NOW)).hasMessageContainingAll("since", "with a zone");
    }

    /** Valid input with one part replaced, which gets further into a parser than random text does. */
    @Provide
    Arbitrary<String> garbled() {
        return Arbitraries.of(
                        "2027-02-28T10:00:00+01:00",
                        "2027-02-28",
                        "PT24H",
                        "90m",
                        "123e4567-e89b-12d3-a456-426614174000")
                .flatMap(valid -> Arbitraries.integers()
                        .between(0, valid.length() - 1)
                        .flatMap(at -> Arbitraries.oneOf(
                                        Arbitraries.strings().numeric().ofMaxLength(20),
                                        Arbitraries.strings().all().ofMaxLength(3))
                                .map(part -> valid.substring(0, at) + part + valid.substring(at + 1))));
    }

    @Property(seed = "3", tries = 2000)
    void whatCannotBeReadGetsA400ThatNamesTheField(@ForAll("garbled") String typed) {
        List<BiConsumer<String, String>> parsers =
                List.of(Input::instant, Input::uuid, Input::text, (name, text) -> Input.moment(name, text, NOW));
        for (BiConsumer<String, String> parser : parsers) {
            Throwable refusal = catchThrowable(() -> parser.accept("field", typed));
            if (refusal != null) {
                assertThat(refusal).isInstanceOf(Problem.class).hasMessageStartingWith("field ");
            }
        }
    }
}
