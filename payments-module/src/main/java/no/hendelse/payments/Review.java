package no.hendelse.payments;

import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

/**
 * A migration enqueues this for a stored payment, since SQL can neither apply the rules nor fire their events.
 *
 * @param stranded whether a call that the payment waited for had been discarded
 */
@EventTopic(
        name = "payment.review",
        producer = "an upgrade",
        description = "A job that draws the consequences of what is stored about a payment")
record Review(
        @Key UUID bookingId,
        @Tenant String tenantId,
        @Reference UUID paymentId,
        boolean stranded) implements Job {}
