package no.hendelse.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.support.Durations;
import org.jspecify.annotations.Nullable;

/** Values from a body, a query or a header, as people type them. Each refusal names the field. */
public final class Input {
    private static final int MAX_TEXT_LENGTH = 500;
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private static final Pattern EMAIL = Pattern.compile("[^@\\s\\p{Cntrl}]+@[^@\\s\\p{Cntrl}]+");

    private Input() {}

    /** Text that PostgreSQL can store, as it looks: pasted no-break spaces and decomposed accents must not make one name into two. */
    public static String text(String name, String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFC)
                .replaceAll("\\p{Zs}", " ")
                .strip();
        if (text.isEmpty()) {
            throw Problem.badRequest(name + " is empty");
        }
        if (text.length() > MAX_TEXT_LENGTH) {
            throw Problem.badRequest(name + " is longer than the limit of " + MAX_TEXT_LENGTH + " characters");
        }
        return storable(name, text);
    }

    /** Text of any length, as it is, if PostgreSQL can store it. */
    public static String storable(String name, String text) {
        if (text.indexOf('\0') >= 0) {
            throw Problem.badRequest(name + " contains the character U+0000");
        }
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw Problem.badRequest(name + " contains half of a surrogate pair");
        }
        return text;
    }

    /** A query parameter. An empty one counts as not given. */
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

    /** An ISO 8601 time with its zone, to the microsecond that PostgreSQL keeps. A space may stand for the T, or for the + that a URL has turned into one. */
    public static Instant instant(String name, String typed) {
        return ZonedDateTime.parse(isoTime(name, typed)).toInstant().truncatedTo(ChronoUnit.MICROS);
    }

    /** The same as well-formed text, with its own zone and all its digits. */
    public static String isoTime(String name, String typed) {
        String iso = typed.strip()
                .replaceFirst("^(.{10}) ", "$1T")
                .replaceFirst("(?i) ?UTC$", "Z")
                .replaceFirst("(T[\\d:.]+) (\\d\\d:\\d\\d)$", "$1+$2")
                .replaceFirst("(T[\\d:.]+) ?([+-]\\d\\d):?(\\d\\d)$", "$1$2:$3");
        try {
            ZonedDateTime time = ZonedDateTime.parse(iso);
            if (time.getYear() >= 1 && time.getYear() <= 9999) {
                return time.format(DateTimeFormatter.ISO_ZONED_DATE_TIME);
            }
        } catch (DateTimeParseException e) {
            // Refused below.
        }
        throw Problem.badRequest(name + " must be an ISO 8601 time with a zone, such as 2027-03-01T10:00:00Z or"
                + " 2027-03-01T11:00:00+01:00, not '" + typed + "'");
    }

    public static String email(String name, String text) {
        if (!EMAIL.matcher(text).matches()) {
            throw Problem.badRequest(name + " must be an address such as name@example.com");
        }
        return text;
    }

    /** An ISO 4217 code in any letter case, in capitals. */
    public static String currency(String name, String typed) {
        String code = typed.strip().toUpperCase(Locale.ROOT);
        if (Currency.getAvailableCurrencies().stream()
                .noneMatch(known -> known.getCurrencyCode().equals(code) && known.getDefaultFractionDigits() >= 0)) {
            throw Problem.badRequest(name + " must be an ISO 4217 code such as NOK, not '" + typed + "'");
        }
        return code;
    }

    public static LocalDate date(String name, String typed) {
        try {
            if (DATE.matcher(typed.strip()).matches() && !typed.strip().startsWith("0000")) {
                return LocalDate.parse(typed.strip());
            }
        } catch (DateTimeParseException e) {
            // Refused below.
        }
        throw Problem.badRequest(name + " must be a date such as 2027-03-01, not '" + typed + "'");
    }

    /** An age such as {@code 24h}, a time, or the start of a date in UTC. */
    public static Instant moment(String name, String typed, Instant now) {
        String text = typed.strip();
        if (DATE.matcher(text).matches()) {
            return instant(name, text + "T00:00:00Z");
        }
        if (DATE.matcher(text).lookingAt()) {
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
