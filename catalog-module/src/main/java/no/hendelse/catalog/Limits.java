package no.hendelse.catalog;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The limits on what comes in, by a command or as an outside producer's event. Each throws {@link IllegalArgumentException}, naming the field. */
public final class Limits {
    private static final Duration LONGEST_BOOKING = Duration.ofDays(366);
    private static final int LONGEST_TEXT = 500;

    /** The most that a card payment can be. It also keeps the ledger's sums far from overflowing. */
    public static final long MOST_MONEY = 999_999_999_999L;

    private Limits() {}

    /** The field names are {@code start} and {@code end}, after the prefix. */
    public static void period(String prefix, Instant start, Instant end) {
        // PostgreSQL keeps microseconds.
        if (end.isBefore(start.plusNanos(1000))) {
            throw new IllegalArgumentException(prefix + "end must be after start");
        }
        if (end.isAfter(start.plus(LONGEST_BOOKING))) {
            throw new IllegalArgumentException(
                    prefix + "end is more than the limit of " + LONGEST_BOOKING.toDays() + " days after start");
        }
    }

    public static void amount(String name, long minor, long least) {
        if (minor < least || minor > MOST_MONEY) {
            throw new IllegalArgumentException(
                    name + " must be between " + least + " and " + MOST_MONEY + ", in the currency's minor unit");
        }
    }

    /** For an event's field. A command's texts have the same limit as they are read. */
    static void text(String name, @Nullable String text) {
        if (text != null && text.length() > LONGEST_TEXT) {
            throw new IllegalArgumentException(name + " is longer than the limit of " + LONGEST_TEXT + " characters");
        }
    }

    static void requiredText(String name, String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException(name + " is empty");
        }
        text(name, text);
    }

    /** Text for a document, which must show something. Returns it without the spaces around it. */
    public static String words(String name, String text) {
        text(name, text);
        if (text.codePoints().noneMatch(Character::isLetterOrDigit)) {
            throw new IllegalArgumentException(name + " must have a letter or a digit");
        }
        return text.strip();
    }
}
