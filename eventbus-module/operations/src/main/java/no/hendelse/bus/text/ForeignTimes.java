package no.hendelse.bus.text;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Times, dates and durations as other languages write them. Each method is empty unless the value has exactly one meaning. */
public final class ForeignTimes {
    /** The seconds from 1970 to the year 10000. Milliseconds since 1978 are more than this, so they are never taken for seconds. */
    private static final BigDecimal MOST_SECONDS = BigDecimal.valueOf(253_402_300_799L);

    private static final Pattern WITH_FRACTION = Pattern.compile("-?\\d{1,12}\\.\\d{1,30}");
    private static final Pattern DOT_NET_TIME = Pattern.compile("/Date\\((-?\\d{1,14})([+-]\\d{4})?\\)/");
    private static final Pattern GO_ZONE_NAME = Pattern.compile("(?<= [+-]\\d{4}) [A-Z+-]\\w{1,5}( m=[+-][\\d.]+)?$");
    private static final Pattern MIDNIGHT = Pattern.compile("[T ]00:00:00(\\.0+)?(Z|[+-]\\d\\d:\\d\\d)?$");

    /** .NET's {@code 1.02:03:04} and Python's {@code 1 day, 2:03:04}. */
    private static final Pattern CLOCK =
            Pattern.compile("(?:(\\d+)(?:\\.| days?, ))?(\\d\\d?):(\\d\\d):(\\d\\d(?:\\.\\d{1,9})?)");

    /** Go's {@code 1h30m0s} and protobuf's {@code 3.5s}. */
    private static final Pattern UNITS =
            Pattern.compile("(?=-?\\d)(-?)((?:\\d+h)?(?:\\d+m)?(?:\\d+(?:\\.\\d{1,9})?s)?)");

    /** Go's {@code 1.5ms}, {@code 500µs} and {@code 20ns}. */
    private static final Pattern SMALL_UNIT = Pattern.compile("(-?\\d{1,12}(?:\\.\\d{1,6})?)([mµun])s");

    private ForeignTimes() {}

    /** In ISO 8601, with the value's own zone if it has one. */
    public static Optional<String> moment(JsonNode value) {
        String text = value.stringValue("").strip();
        Matcher dotNet = DOT_NET_TIME.matcher(text);
        return attempt(() -> {
            String iso = seconds(value)
                    .or(() -> dotNet.matches()
                            ? Optional.of(Duration.ofMillis(Long.parseLong(dotNet.group(1))))
                            : Optional.empty())
                    .map(since -> Instant.EPOCH.plus(since).toString())
                    .orElseGet(() -> GO_ZONE_NAME.matcher(text).replaceFirst(""));
            return Typed.isoTime("time", iso);
        });
    }

    public static Optional<String> duration(JsonNode value) {
        String text = value.stringValue("").strip();
        Matcher clock = CLOCK.matcher(text);
        Matcher units = UNITS.matcher(text);
        String iso = clock.matches()
                ? "P" + requireNonNullElse(clock.group(1), "0") + clock.replaceFirst("DT$2H$3M$4S")
                : units.matches() ? units.replaceFirst("$1PT$2") : text;
        Matcher small = SMALL_UNIT.matcher(text);
        return attempt(() -> seconds(value)
                .orElseGet(() -> small.matches() ? inSmallUnit(small.group(1), small.group(2)) : Duration.parse(iso))
                .toString());
    }

    private static Duration inSmallUnit(String amount, String prefix) {
        int digits = prefix.equals("m") ? 6 : prefix.equals("n") ? 0 : 3;
        return Duration.ofNanos(new BigDecimal(amount).movePointRight(digits).longValueExact());
    }

    /** .NET and Go have no type for a date, and write midnight. */
    public static Optional<String> date(JsonNode value) {
        return attempt(() -> value.isArray()
                        ? LocalDate.of(part(value, 0), part(value, 1), part(value, 2))
                                .toString()
                        : Typed.date(
                                        "date",
                                        MIDNIGHT.matcher(value.stringValue("").strip())
                                                .replaceFirst(""))
                                .toString())
                .filter(date -> value.size() <= 3);
    }

    public static Optional<String> timeOfDay(JsonNode value) {
        return attempt(() -> (value.isArray()
                        ? timeIn(value, 0)
                        : LocalTime.parse(value.stringValue("").strip()))
                .toString());
    }

    public static Optional<String> localTime(JsonNode value) {
        return attempt(() -> (value.isArray()
                        ? LocalDate.of(part(value, 0), part(value, 1), part(value, 2))
                                .atTime(timeIn(value, 3))
                        : LocalDateTime.parse(value.stringValue("").strip().replace(' ', 'T')))
                .toString());
    }

    /** Jackson 2 writes an array, and leaves out seconds and nanoseconds that are zero. */
    private static LocalTime timeIn(JsonNode array, int from) {
        return LocalTime.of(
                part(array, from),
                part(array, from + 1),
                array.has(from + 2) ? part(array, from + 2) : 0,
                array.has(from + 3) ? part(array, from + 3) : 0);
    }

    private static int part(JsonNode array, int index) {
        return array.path(index).intValue();
    }

    /** Jackson 2 and Python write seconds with a fraction, and protobuf's Go types write {@code {seconds, nanos}}. */
    private static Optional<Duration> seconds(JsonNode value) {
        if (value.has("seconds") && value.size() == (value.has("nanos") ? 2 : 1)) {
            return Optional.of(Duration.ofSeconds(
                    Long.parseLong(value.get("seconds").asString()),
                    value.has("nanos") ? value.get("nanos").intValue() : 0));
        }
        if (!value.isFloatingPointNumber()
                && !WITH_FRACTION.matcher(value.stringValue("")).matches()) {
            return Optional.empty();
        }
        return Optional.of(new BigDecimal(value.asString()))
                .filter(seconds -> seconds.scale() <= 30 && seconds.abs().compareTo(MOST_SECONDS) <= 0)
                .map(seconds -> Duration.ofSeconds(
                        seconds.longValue(),
                        seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue()));
    }

    private static Optional<String> attempt(Supplier<String> reading) {
        try {
            return Optional.of(reading.get());
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException | JacksonException unreadable) {
            return Optional.empty();
        }
    }
}
