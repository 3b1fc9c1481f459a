package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Setting;

/** The waits between a delivery's attempts. There is one more attempt than there are waits. */
public record RetrySchedule(List<Duration> waits) {
    public static final RetrySchedule DEFAULT = parse("1m,5m,30m,6h,1d");

    public static RetrySchedule parse(String text) {
        return new RetrySchedule(
                text.strip().equalsIgnoreCase("none")
                        ? List.of()
                        : Stream.of(text.split(",", -1)).map(Durations::parse).toList());
    }

    /** The environment's default schedule, for subscribers that declare none. */
    public static RetrySchedule configured(Environment environment) {
        return Setting.of(environment, "retry.schedule")
                .find(RetrySchedule::parse)
                .or(() -> Setting.named("retry.schedule").find(RetrySchedule::parse))
                .orElse(DEFAULT);
    }

    @Override
    public String toString() {
        return waits.isEmpty() ? "none" : waits.stream().map(Durations::format).collect(Collectors.joining(","));
    }

    /** The wait after that many failures in a row, or none when the schedule is spent. */
    public Optional<Duration> waitAfter(int failures) {
        return failures <= waits.size() ? Optional.of(waits.get(failures - 1)) : Optional.empty();
    }
}
