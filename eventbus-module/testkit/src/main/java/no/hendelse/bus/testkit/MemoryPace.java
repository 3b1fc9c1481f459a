package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.spi.testkit.Rules;
import org.jspecify.annotations.Nullable;

/** One subscriber's rate, breaker and throttling. Its times are how far the test has advanced the clock, so real time plays no part. */
final class MemoryPace {
    private final Set<String> failedKeys = new HashSet<>();
    private Duration nextStart = Duration.ZERO;
    private @Nullable Duration openedAt;

    Duration nextStart() {
        return nextStart;
    }

    boolean isOpen() {
        return openedAt != null;
    }

    void started(Rules.Receiver subscriber, Duration now) {
        nextStart = now.plus(subscriber.gap(Optional.ofNullable(openedAt).map(now::minus)));
    }

    void succeeded(Rules.Receiver subscriber, Duration now) {
        failedKeys.clear();
        openedAt = null;
        started(subscriber, now);
    }

    /** Returns whether the failure is free of charge, since the handler was throttled or was the breaker's probe. */
    boolean failed(MemoryDelivery delivery, Throwable failure, Duration now) {
        if (Rules.cause(failure, PermanentFailure.class).isPresent()) {
            return false;
        }
        Optional<Duration> wait = Rules.cause(failure, Throttled.class).map(Throttled::delay);
        wait.map(asked -> now.plus(Collections.min(List.of(asked, Throttled.LONGEST))))
                .filter(end -> end.compareTo(nextStart) > 0)
                .ifPresent(end -> nextStart = end);
        if (wait.isPresent() && delivery.throttled.plus(wait.get()).compareTo(Throttled.LONGEST) <= 0) {
            delivery.throttled = delivery.throttled.plus(wait.get());
            return true;
        }
        if (isOpen() || delivery.failures > 1) {
            return isOpen();
        }
        Envelope event = delivery.event.envelope();
        failedKeys.add(requireNonNullElse(event.key(), event.id()));
        if (delivery.subscriber.breaker() > 0 && failedKeys.size() >= delivery.subscriber.breaker()) {
            openedAt = now;
            started(delivery.subscriber, now);
        }
        return false;
    }
}
