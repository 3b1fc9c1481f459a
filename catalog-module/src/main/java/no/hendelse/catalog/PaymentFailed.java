package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

/**
 * No money has arrived.
 *
 * @param reason the provider's code, such as {@code card_declined}
 * @param canRetry whether the booker may still pay with the same intent
 */
@EventTopic(name = "payment.failed", producer = "payments", description = "A payment was declined or has expired")
public record PaymentFailed(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        @Reference String intentId,
        String reason,
        boolean canRetry)
        implements BookingEvent {}
