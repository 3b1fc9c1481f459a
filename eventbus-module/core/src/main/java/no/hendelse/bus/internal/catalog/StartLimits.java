package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.support.Durations;

/**
 * A subscriber's rate and breaker, which limit when its attempts may start.
 *
 * @param rate the text that was declared, such as {@code 5/s}, or empty
 * @param interval the least time between the starts of two attempts
 * @param breaker how many failing keys open the breaker and so stop the subscriber, or 0 for no breaker
 */
public record StartLimits(String rate, Duration interval, int breaker) {
    public static final StartLimits FREE = new StartLimits("", Duration.ZERO, 0);

    private static final Pattern RATE = Pattern.compile("([1-9]\\d{0,8})\\s*/\\s*(\\d*)\\s*(ms|s|m|h|d)");
    private static final Duration FIRST_PROBE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PROBE = Duration.ofMinutes(1);

    static StartLimits parse(String rate, int breaker) {
        if (rate.isBlank()) {
            return new StartLimits("", Duration.ZERO, breaker);
        }
        Matcher parts = RATE.matcher(rate.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + rate + "' is not a rate; write a count and a time, such as 5/s, 100/m or 10/30s");
        }
        Duration interval = Durations.parse((parts.group(2).isEmpty() ? "1" : parts.group(2)) + parts.group(3))
                .dividedBy(Long.parseLong(parts.group(1)));
        if (interval.toMillis() < 1) {
            throw new IllegalArgumentException("'" + rate + "' is more than 1000/s");
        }
        return new StartLimits(parts.group().replaceAll("\\s", ""), interval, breaker);
    }

    public boolean isFree() {
        return equals(FREE);
    }

    /** How long after one attempt's start the next may begin. While the breaker is open, the gap between its trial attempts doubles, up to a minute. */
    public Duration gap(Optional<Duration> openFor) {
        return openFor.map(age ->
                        Collections.max(List.of(interval, FIRST_PROBE, Collections.min(List.of(age, LONGEST_PROBE)))))
                .orElse(interval);
    }
}
