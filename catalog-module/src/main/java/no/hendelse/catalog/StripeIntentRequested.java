package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;

@EventTopic(
        name = "stripe.intent.requested",
        producer = "payments",
        description = "Stripe is to be asked for a payment's intent")
public record StripeIntentRequested(
        @Key UUID bookingId, @Tenant String tenantId, UUID paymentId, Money amount) implements BookingEvent {}
