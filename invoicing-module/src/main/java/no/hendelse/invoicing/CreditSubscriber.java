package no.hendelse.invoicing;

import jakarta.inject.Inject;
import java.util.UUID;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;

/** Issues credit notes. It has no batches: each delivery locks its seller, so two batches could deadlock. */
@Subscriber(value = "credit-notes", concurrency = 2)
class CreditSubscriber {
    @EventTopic(
            name = "invoicing.credit",
            producer = "invoicing",
            description = "A job that issues a credit note for an invoice's cancelled bookings")
    record Credit(@Key UUID invoiceId, @Tenant String tenantId) implements Job {}

    @Inject
    Issuer issuer;

    @Handles(ifDiscarded = "The next run of invoicing issues the credit note.")
    void on(Credit job) {
        issuer.credit(job.tenantId(), job.invoiceId());
    }
}
