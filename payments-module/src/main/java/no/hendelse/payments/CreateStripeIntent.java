package no.hendelse.payments;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;
import no.hendelse.catalog.Money;

@EventTopic(
        name = "stripe.intent.create",
        producer = "payments",
        description = "A job that asks Stripe for a payment's intent")
record CreateStripeIntent(@Key UUID bookingId, @Tenant String tenantId, UUID paymentId, Money amount) implements Job {}
