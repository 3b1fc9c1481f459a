package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

@EventTopic(
        name = "payment.intent.created",
        producer = "payments",
        description = "The provider has the intent, so the booker can pay")
public record PaymentIntentCreated(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        @Reference String intentId)
        implements BookingEvent {}
