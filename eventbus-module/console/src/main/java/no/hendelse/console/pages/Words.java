package no.hendelse.console.pages;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.operations.OperatorLog;
import org.jspecify.annotations.Nullable;

/** Numbers and times as the pages write them. */
@Named("hendelseWords")
@ApplicationScoped
public class Words {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public String count(long number, String one, String many) {
        return OperatorLog.count(number, one, many);
    }

    public String capitalised(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }

    public String list(List<String> names) {
        return String.join(", ", names);
    }

    public String time(@Nullable Instant instant) {
        return instant == null ? "" : TIME.format(instant);
    }

    /** Such as {@code since 2027-03-01 00:00:00 UTC}. Empty if it has neither end. */
    Optional<String> period(@Nullable Instant since, @Nullable Instant until) {
        return Stream.concat(
                        Stream.ofNullable(since).map(start -> "since " + time(start)),
                        Stream.ofNullable(until).map(end -> "before " + time(end)))
                .reduce((start, end) -> start + " and " + end);
    }

    public String millis(long millis) {
        return length(Duration.ofMillis(millis));
    }

    /** How far it is from now, such as {@code 3 min}. */
    public String age(@Nullable Instant instant) {
        return instant == null
                ? ""
                : length(Duration.between(instant, Instant.now()).abs().truncatedTo(ChronoUnit.SECONDS));
    }

    /** Such as {@code 3 min ago} or {@code in 6 h}. */
    public String relative(@Nullable Instant instant) {
        return instant == null ? "" : instant.isAfter(Instant.now()) ? "in " + age(instant) : age(instant) + " ago";
    }

    /** In the largest unit that fits at least twice, rounded down: 90 minutes are {@code 90 min}, and 150 are {@code 2 h}. */
    String length(Duration duration) {
        if (duration.toDays() >= 2) {
            return duration.toDays() + " d";
        }
        if (duration.toHours() >= 2) {
            return duration.toHours() + " h";
        }
        if (duration.toMinutes() >= 2) {
            return duration.toMinutes() + " min";
        }
        return duration.toSeconds() >= 2 || duration.toMillisPart() == 0
                ? duration.toSeconds() + " s"
                : duration.toMillis() + " ms";
    }
}
