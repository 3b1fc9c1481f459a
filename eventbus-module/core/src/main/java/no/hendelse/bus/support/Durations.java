package no.hendelse.bus.support;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lengths of time as people write them. */
public final class Durations {
    private static final Pattern SHORT = Pattern.compile("(\\d{1,12})\\s*(ms|s|m|h|d)");
    private static final Duration LONGEST = Duration.ofDays(36_500);

    private Durations() {}

    /** Reads {@code 500ms}, {@code 90m}, {@code 7d} or ISO 8601's {@code PT24H}, in any letter case. */
    public static Duration parse(String text) {
        Duration duration = read(text.strip());
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("'" + text.strip() + "' is not between zero and 100 years");
        }
        return duration;
    }

    /** In the largest unit that holds it exactly, as {@link #parse} reads it. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        return Stream.of("d", "h", "m", "s")
                .filter(unit -> millis > 0 && millis % read("1" + unit).toMillis() == 0)
                .map(unit -> millis / read("1" + unit).toMillis() + unit)
                .findFirst()
                .orElse(millis + "ms");
    }

    private static Duration read(String text) {
        Matcher matcher = SHORT.matcher(text.toLowerCase(Locale.ROOT));
        if (matcher.matches()) {
            long amount = Long.parseLong(matcher.group(1));
            return switch (matcher.group(2)) {
                case "ms" -> Duration.ofMillis(amount);
                case "s" -> Duration.ofSeconds(amount);
                case "m" -> Duration.ofMinutes(amount);
                case "h" -> Duration.ofHours(amount);
                default -> Duration.ofDays(amount);
            };
        }
        try {
            return Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a duration; write a whole number and a unit (ms, s, m, h or d), such as 30s",
                    e);
        }
    }
}
