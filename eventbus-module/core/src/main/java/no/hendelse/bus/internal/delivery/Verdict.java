package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.catalog.SubscriberModel;

/**
 * What a failed attempt leads to. {@link #of} is pure, and the test kit calls it too.
 *
 * @param next the wait before the next attempt. Empty if the delivery is dead
 * @param limits the subscriber's limits afterwards
 */
public record Verdict(Cost cost, Optional<Duration> next, LimitState limits) {
    public enum Cost {
        /** Throttling is free for a delivery's first hour of waiting. After that it uses an attempt. */
        THROTTLED,
        /** A delivery's first failure behind an open breaker is free. Later ones use attempts, so a bad event ends as a dead letter. */
        FIRST_PROBE,
        ATTEMPT
    }

    public static Verdict of(
            SubscriberModel subscriber, Retries retries, Due due, Throwable failure, LimitState before, Instant now) {
        Optional<Duration> retry =
                retries.waitAfter(subscriber, failure, due.past().failures() + 1);
        if (Retries.cause(failure, PermanentFailure.class).isPresent()) {
            return new Verdict(Cost.ATTEMPT, retry, before);
        }
        Optional<Duration> asked = Retries.cause(failure, Throttled.class).map(Throttled::delay);
        LimitState limits = asked.map(
                        wait -> before.throttleUntil(now.plus(Collections.min(List.of(wait, Throttled.LONGEST)))))
                .orElse(before);
        if (asked.isPresent() && due.past().throttled().plus(asked.get()).compareTo(Throttled.LONGEST) <= 0) {
            return new Verdict(Cost.THROTTLED, asked, limits);
        }
        if (before.isOpen() && due.past().isUntried()) {
            Duration wait = Retries.cause(failure, RetryLater.class)
                    .map(RetryLater::delay)
                    .orElse(Duration.ZERO);
            return new Verdict(Cost.FIRST_PROBE, Optional.of(wait), limits);
        }
        // A delivery that has failed before may well have a fault of its own, so it tells the breaker nothing.
        if (subscriber.limits().breaker() == 0
                || due.delivery().attempt() > 1
                || due.past().probed()) {
            return new Verdict(Cost.ATTEMPT, retry, limits);
        }
        String key = requireNonNullElse(due.envelope().key(), due.envelope().id());
        return new Verdict(Cost.ATTEMPT, retry, limits.failed(subscriber.limits(), key, now));
    }

    /**
     * Whether a failed list waits and stays whole, and its first delivery takes the verdict. That is so the first time that it is
     * throttled. A list that is throttled again may be too long for the service's quota, so its deliveries then run alone.
     */
    public static boolean keepsListWhole(Due first, Throwable failure) {
        return first.past().throttled().isZero()
                && Retries.cause(failure, Throttled.class)
                        .filter(throttled -> throttled.delay().compareTo(Throttled.LONGEST) <= 0)
                        .isPresent();
    }

    /** Whether the retry is due as soon as the breaker closes. A wait that the handler has named still holds then. */
    public static boolean waitsForBreaker(LimitState before, Throwable failure) {
        return before.isOpen() && Retries.cause(failure, RetryLater.class).isEmpty();
    }
}
