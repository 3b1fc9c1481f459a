package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

@EventTopic(name = "payment.created", producer = "payments", description = "A payment exists for an approved booking")
public record PaymentCreated(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        Provider provider,
        Money amount) implements BookingEvent {}
