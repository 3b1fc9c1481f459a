package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;

/** Decides whether and when a failed attempt is followed by another. */
@FunctionalInterface
public interface Retries {
    /** How often the deterministic buses try a handler, unless a test says otherwise. */
    int IMMEDIATE_ATTEMPTS = 4;

    /** The wait after that many failures since the last replay, or none if the delivery is dead. */
    Optional<Duration> waitAfter(SubscriberModel subscriber, Throwable failure, int failures);

    /** By the subscriber's schedule or else the given one, unless the handler named a wait. */
    static Retries scheduled(RetrySchedule fallback) {
        return (subscriber, failure, failures) -> subscriber
                .retries()
                .orElse(fallback)
                .waitAfter(failures)
                .filter(wait -> cause(failure, PermanentFailure.class).isEmpty())
                .map(wait -> cause(failure, RetryLater.class)
                        .map(later -> later.insteadOf(wait))
                        .orElse(wait));
    }

    /** A fixed number of attempts with no wait, whatever the subscriber's schedule. */
    static Retries immediate(int attempts) {
        return (subscriber, failure, failures) -> Optional.of(Duration.ZERO)
                .filter(wait -> failures < attempts
                        && cause(failure, PermanentFailure.class).isEmpty());
    }

    static <T> Optional<T> cause(Throwable failure, Class<T> type) {
        return ErrorText.causes(failure).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
