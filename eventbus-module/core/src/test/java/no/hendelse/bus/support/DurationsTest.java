package no.hendelse.bus.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import no.hendelse.bus.internal.catalog.RetrySchedule;

class DurationsTest {
    private static final Map<String, ChronoUnit> UNITS = new TreeMap<>(Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS));

    @Provide
    Arbitrary<String> units() {
        return Arbitraries.of(UNITS.keySet());
    }

    @Property(seed = "1")
    void caseAndSpacesDoNotMatter(
            @ForAll @IntRange(max = 36_500) int amount,
            @ForAll("units") String unit,
            @ForAll boolean capitals,
            @ForAll @Chars({' ', '\t', '\r', '\n'}) @StringLength(max = 2) String space) {
        Duration expected = Duration.of(amount, UNITS.get(unit));
        String typed = space + amount + space + (capitals ? unit.toUpperCase(Locale.ROOT) : unit) + space;

        assertThat(Durations.parse(typed)).isEqualTo(expected);
        assertThat(Durations.parse(Durations.format(expected))).isEqualTo(expected);
        assertThat(Durations.parse(space + expected.toString().toLowerCase(Locale.ROOT)))
                .isEqualTo(expected);
        assertThat(RetrySchedule.parse(typed + "," + typed).waits()).containsExactly(expected, expected);
    }

    @Property(seed = "2", tries = 3000)
    void anyTextIsASaneDurationOrIsQuotedInItsRefusal(
            @ForAll @Chars({'0', '9', '9', 'P', 'T', 'd', 'm', 's', 'H', '-', '.', ' '}) @StringLength(max = 24)
                    String typed) {
        try {
            assertThat(Durations.parse(typed)).isBetween(Duration.ZERO, Duration.ofDays(36_500));
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageStartingWith("'" + typed.strip() + "' is not");
        }
    }
}
