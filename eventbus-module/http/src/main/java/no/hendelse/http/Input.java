package no.hendelse.http;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.text.Typed;
import org.jspecify.annotations.Nullable;

/** Values from a body, a query or a header, as people type them. Each refusal names the field. */
public final class Input {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Input() {}

    /** Makes a 400 of the reading's {@link IllegalArgumentException}. */
    public static <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(String.valueOf(e.getMessage()));
        }
    }

    public static String text(String name, String typed) {
        return checked(() -> Typed.text(name, typed));
    }

    /** A query parameter. An empty value counts as not given. */
    public static Optional<String> optional(String name, @Nullable String typed) {
        return typed == null || typed.isBlank() ? Optional.empty() : Optional.of(text(name, typed));
    }

    public static <E extends Enum<E>> E choice(String name, String typed, Class<E> type) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> Problem.badRequest(name + " must be one of "
                        + Stream.of(type.getEnumConstants())
                                .map(Input::lowerCase)
                                .collect(Collectors.joining(", "))
                        + ", not '" + typed + "'"));
    }

    /** How a constant is spelt in JSON. */
    public static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static Optional<UUID> uuid(String typed) {
        return Optional.of(typed.strip()).filter(UUID_TEXT.asMatchPredicate()).map(UUID::fromString);
    }

    public static UUID uuid(String name, String typed) {
        return uuid(typed).orElseThrow(() -> Problem.badRequest(name + " must be a UUID, not '" + typed + "'"));
    }

    /** The id in a path. What is not a UUID names nothing that exists. */
    public static UUID pathId(String what, String typed) {
        return uuid(typed).orElseThrow(() -> Problem.notFound("There is no " + what + " " + typed));
    }

    /** An ISO 8601 time with its zone, to the microsecond that PostgreSQL keeps. A space may stand for the T, or for the + that a URL has turned into a space. */
    public static Instant instant(String name, String typed) {
        return checked(() -> Typed.instant(name, typed)).truncatedTo(ChronoUnit.MICROS);
    }

    public static String email(String name, String text) {
        return checked(() -> Typed.email(name, text));
    }

    public static String currency(String name, String typed) {
        return checked(() -> Typed.currency(name, typed));
    }

    public static LocalDate date(String name, String typed) {
        return checked(() -> Typed.date(name, typed));
    }

    /** An age such as {@code 24h}, a time, or the start of a date in UTC. */
    public static Instant moment(String name, String typed, Instant now) {
        String text = typed.strip();
        if (Typed.DATE.matcher(text).matches()) {
            return instant(name, text + "T00:00:00Z");
        }
        if (Typed.DATE.matcher(text).lookingAt()) {
            return instant(name, text);
        }
        try {
            return now.minus(Durations.parse(text));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(name + " must be an age (90m, 24h, 7d, PT24H), a time (2027-03-01T10:00:00Z) or a"
                    + " date (2027-03-01), not '" + typed + "'");
        }
    }
}
