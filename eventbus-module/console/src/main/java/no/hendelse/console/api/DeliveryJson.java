package no.hendelse.console.api;

import java.time.Instant;
import no.hendelse.bus.operations.DeliveryStatus;
import org.jspecify.annotations.Nullable;

record DeliveryJson(
        String eventId,
        String topic,
        @Nullable String key,
        String subscriber,
        String state,
        int attempts,
        @Nullable Instant nextAttemptAt,
        @Nullable String lastError,
        @Nullable Instant diedAt,
        @Nullable String discardReason,
        long holds) {

    static DeliveryJson of(DeliveryStatus delivery) {
        return new DeliveryJson(
                delivery.eventId(),
                delivery.topic(),
                delivery.key(),
                delivery.subscriber(),
                delivery.state().id(),
                delivery.attempts(),
                delivery.nextAttemptAt(),
                delivery.lastError(),
                delivery.diedAt(),
                delivery.discardReason(),
                delivery.holds());
    }
}
