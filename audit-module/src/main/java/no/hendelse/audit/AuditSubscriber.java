package no.hendelse.audit;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.http.Input;
import no.hendelse.platform.Schema;

@Subscriber("audit")
class AuditSubscriber {
    @Produces
    static final Schema SCHEMA = new Schema("audit");

    @Inject
    EntityManager entities;

    @Handles
    void on(BookingCreated event, Envelope envelope) {
        keep(
                event,
                envelope,
                "Booked " + event.resourceId() + " from " + event.start() + " to " + event.end() + " for "
                        + event.price());
    }

    @Handles
    void on(BookingRejected event, Envelope envelope) {
        keep(event, envelope, "Booking rejected");
    }

    @Handles
    void on(PaymentCreated event, Envelope envelope) {
        keep(event, envelope, "Payment " + event.paymentId() + " of " + event.amount() + " created");
    }

    @Handles
    void on(PaymentIntentCreated event, Envelope envelope) {
        keep(event, envelope, "Intent " + event.intentId() + " created at " + Input.lowerCase(event.provider()));
    }

    @Handles
    void on(PaymentFailed event, Envelope envelope) {
        keep(event, envelope, "Intent " + event.intentId() + " failed: " + event.reason());
    }

    private void keep(BookingEvent event, Envelope envelope, String summary) {
        if (entities.find(AuditRecord.class, envelope.id()) == null) {
            entities.persist(new AuditRecord(event, envelope, summary));
        }
    }
}
