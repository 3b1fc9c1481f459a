package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

/**
 * Money has gone back to the booker.
 *
 * @param bankReference the bank's, if it was paid from our bank account and not through the provider
 */
@EventTopic(name = "payment.refunded", producer = "payments", description = "A refund went through")
public record PaymentRefunded(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String refundId,
        Money amount,
        Money remaining,
        int sequence,
        @Nullable Suspense suspense,
        @Reference @Nullable String bankReference)
        implements RefundEvent {}
