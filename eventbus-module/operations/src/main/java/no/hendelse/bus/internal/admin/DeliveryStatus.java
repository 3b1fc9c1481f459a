package no.hendelse.bus.internal.admin;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One event for one subscriber. A backfill makes another.
 *
 * @param id tells it from all others, such as {@code 1041.ledger}
 * @param attempts all so far, those before a replay included
 * @param cause its {@link Causes.Group}, once it has failed
 * @param holds how many later deliveries wait for this one, if it is failing or dead
 * @param heldBy the id of the event that it waits for, if it is held
 * @param stopped {@code paused}, {@code removed} or {@code stopped by its breaker}, if it is unsettled and its subscriber is that
 * @param queued whether it is dead and waits for its turn in a replay
 * @param backfill whether a backfill or a rebuild has made it
 */
public record DeliveryStatus(
        String id,
        String eventId,
        String topic,
        @Nullable String key,
        @Nullable String tenantId,
        String subscriber,
        DeliveryState state,
        int attempts,
        Instant since,
        @Nullable Instant nextAttemptAt,
        @Nullable String lastError,
        @Nullable String cause,
        @Nullable Instant diedAt,
        @Nullable Instant settledAt,
        @Nullable String discardReason,
        long holds,
        @Nullable String heldBy,
        @Nullable String stopped,
        boolean queued,
        boolean backfill) {}
