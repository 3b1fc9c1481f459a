package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * No money has arrived, or money that was not the price has all gone back.
 *
 * @param intentId null if the provider refused to make one
 * @param reason the provider's code, such as {@code card_declined}, or {@link #RETURNED}
 * @param canRetry whether the booker may still pay with the same intent
 * @param attempt which of the booking's payments it is, from 1. Null means the first
 */
@EventTopic(name = "payment.failed", producer = "payments", description = "A payment was declined or has expired")
public record PaymentFailed(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        @Reference @Nullable String intentId,
        String reason,
        boolean canRetry,
        @Nullable Integer attempt)
        implements BookingEvent {

    /** The reason of a mismatched payment whose money has all gone back. */
    public static final String RETURNED = "returned";
}
