package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.StartLimits;
import org.jspecify.annotations.Nullable;

/**
 * Where a subscriber's rate, breaker and throttling stand. The methods are pure, and the test kit calls them too.
 *
 * @param nextStart the rate or the breaker lets no attempt begin before this time
 * @param throttledUntil the same, because a handler was throttled
 * @param failedKeys the keys that have failed since the last success
 * @param openedAt null while the breaker is closed
 */
public record LimitState(
        Instant nextStart,
        Instant throttledUntil,
        Set<String> failedKeys,
        @Nullable Instant openedAt) {
    public static final LimitState UNTOUCHED = new LimitState(Instant.EPOCH, Instant.EPOCH, Set.of(), null);

    public boolean isOpen() {
        return openedAt != null;
    }

    public Instant earliestStart() {
        return Collections.max(List.of(nextStart, throttledUntil));
    }

    /**
     * Keeps the next attempt back, since one begins now. An open breaker waits longer and longer between untried
     * deliveries. A delivery that has failed before is spaced by its retry schedule, so the shortest gap follows it.
     */
    public LimitState started(StartLimits limits, Due.Past past, Instant now) {
        Duration gap = limits.gap(Optional.ofNullable(openedAt)
                .map(opened -> past.isUntried() ? Duration.between(opened, now) : Duration.ZERO));
        return gap.isZero() ? this : withNextStart(now.plus(gap));
    }

    LimitState withNextStart(Instant time) {
        return new LimitState(time, throttledUntil, failedKeys, openedAt);
    }

    /** Closes the breaker, and forgets the failures. */
    public LimitState succeeded(StartLimits limits, Instant now) {
        return new LimitState(
                Collections.min(List.of(nextStart, now.plus(limits.interval()))), throttledUntil, Set.of(), null);
    }

    LimitState throttleUntil(Instant time) {
        return new LimitState(nextStart, Collections.max(List.of(throttledUntil, time)), failedKeys, openedAt);
    }

    LimitState failed(StartLimits limits, String key, Instant now) {
        Set<String> keys = Stream.concat(failedKeys.stream(), Stream.of(key)).collect(Collectors.toSet());
        return keys.size() < limits.breaker()
                ? new LimitState(nextStart, throttledUntil, keys, null)
                : new LimitState(nextStart, throttledUntil, keys, now).started(limits, Due.Past.NONE, now);
    }
}
