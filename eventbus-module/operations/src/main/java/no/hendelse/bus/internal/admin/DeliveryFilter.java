package no.hendelse.bus.internal.admin;

import org.jspecify.annotations.Nullable;

/**
 * Picks deliveries; a null matches any.
 *
 * @param cause a {@link Causes.Group#cause()}
 */
public record DeliveryFilter(
        @Nullable DeliveryState state,
        @Nullable String topic,
        @Nullable String subscriber,
        @Nullable String tenantId,
        @Nullable String cause) {

    public static DeliveryFilter ofState(DeliveryState state) {
        return new DeliveryFilter(state, null, null, null, null);
    }

    /** The same filter without its state. */
    public FailureFilter ofFailures() {
        return new FailureFilter(topic, subscriber, tenantId, null, cause, null, null, null);
    }
}
