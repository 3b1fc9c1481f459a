package no.hendelse.bus.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Pattern;

/** Values as people type them. Each refusal is an {@link IllegalArgumentException} that names the field. */
public final class Typed {
    private static final int MAX_TEXT_LENGTH = 500;
    public static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern EMAIL = Pattern.compile("[^@\\s\\p{Cntrl}]+@[^@\\s\\p{Cntrl}]+");

    private Typed() {}

    /** Text that PostgreSQL can store, as it looks: pasted no-break spaces and decomposed accents must not make one name into two. */
    public static String text(String name, String typed) {
        String text = Normalizer.normalize(typed, Normalizer.Form.NFC)
                .replaceAll("\\p{Zs}", " ")
                .strip();
        if (text.isEmpty()) {
            throw new IllegalArgumentException(name + " is empty");
        }
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new IllegalArgumentException(
                    name + " is longer than the limit of " + MAX_TEXT_LENGTH + " characters");
        }
        return storable(name, text);
    }

    /** Text of any length, as it is, if PostgreSQL can store it. */
    public static String storable(String name, String text) {
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(name + " contains the character U+0000");
        }
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException(name + " contains half of a surrogate pair");
        }
        return text;
    }

    /** An ISO 8601 time as well-formed text, with its own zone and all its digits. */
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
        throw new IllegalArgumentException(
                name + " must be an ISO 8601 time with a zone, such as 2027-03-01T10:00:00Z or"
                        + " 2027-03-01T11:00:00+01:00, not '" + typed + "'");
    }

    /** The moment that an {@link #isoTime} stands for. */
    public static Instant instant(String name, String typed) {
        return ZonedDateTime.parse(isoTime(name, typed)).toInstant();
    }

    public static String email(String name, String text) {
        if (!EMAIL.matcher(text).matches()) {
            throw new IllegalArgumentException(name + " must be an address such as name@example.com");
        }
        return text;
    }

    /** An ISO 4217 code in any letter case, in capitals. */
    public static String currency(String name, String typed) {
        String code = typed.strip().toUpperCase(Locale.ROOT);
        if (Currency.getAvailableCurrencies().stream()
                .noneMatch(known -> known.getCurrencyCode().equals(code) && known.getDefaultFractionDigits() >= 0)) {
            throw new IllegalArgumentException(name + " must be an ISO 4217 code such as NOK, not '" + typed + "'");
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
        throw new IllegalArgumentException(name + " must be a date such as 2027-03-01, not '" + typed + "'");
    }
}
