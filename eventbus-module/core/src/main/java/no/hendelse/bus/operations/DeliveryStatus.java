package no.hendelse.bus.operations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event for one subscriber.
 *
 * @param attempts all so far, those before a replay included
 * @param holds how many later deliveries wait for this one, if it is failing or dead
 */
public record DeliveryStatus(
        String eventId,
        String topic,
        @Nullable String key,
        String subscriber,
        DeliveryState state,
        int attempts,
        @Nullable Instant nextAttemptAt,
        @Nullable String lastError,
        @Nullable Instant diedAt,
        @Nullable String discardReason,
        long holds) {}
