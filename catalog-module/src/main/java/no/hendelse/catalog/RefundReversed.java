package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;
import org.jspecify.annotations.Nullable;

@EventTopic(
        name = "payment.refund.reversed",
        producer = "payments",
        description = "A refund that had gone through has failed, and the money is back")
public record RefundReversed(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String refundId,
        Money amount,
        Money remaining,
        int sequence,
        @Nullable Suspense suspense)
        implements RefundEvent {}
