package no.hendelse.audit;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.BookingReserved;
import no.hendelse.catalog.DeletionCancelled;
import no.hendelse.catalog.DeletionCompleted;
import no.hendelse.catalog.DeletionScheduled;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.ExportRequested;
import no.hendelse.catalog.MessagePosted;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.PaymentDisputed;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.ResourcePublished;
import no.hendelse.catalog.SignicatWebhookReceived;
import no.hendelse.catalog.UserSignedIn;
import no.hendelse.catalog.UserSignedUp;
import no.hendelse.http.Input;
import no.hendelse.platform.Schema;
import org.jspecify.annotations.Nullable;

@Subscriber(value = "audit", batch = 50)
class AuditSubscriber {
    @Produces
    static final Schema SCHEMA = new Schema("audit");

    @Inject
    EntityManager entities;

    @Inject
    EventBus bus;

    @Inject
    SubjectRequests requests;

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
        keep(
                event,
                envelope,
                (event.intentId() == null ? "Payment " + event.paymentId() : "Intent " + event.intentId()) + " failed: "
                        + event.reason());
    }

    @Handles
    void on(PaymentDisputed event, Envelope envelope) {
        keep(event, envelope, "Dispute " + event.disputeId() + " took " + event.amount() + " back: " + event.reason());
    }

    @Handles
    void on(DisputeClosed event, Envelope envelope) {
        keep(
                event,
                envelope,
                "Dispute " + event.disputeId() + " was " + (event.won() ? "won" : "lost") + ", and " + event.returned()
                        + " came back");
    }

    @Handles
    void on(BookingReserved event, Envelope envelope) {
        keep(
                event,
                envelope,
                "Reserved " + event.resourceId() + " from " + event.start() + " to " + event.end() + " for the season "
                        + event.seasonId());
    }

    @Handles
    void on(UserSignedUp event, Envelope envelope) {
        keep(event, envelope, "Signed up" + by(event.method()));
    }

    @Handles
    void on(UserSignedIn event, Envelope envelope) {
        keep(event, envelope, "Signed in" + by(event.method()));
    }

    @Handles
    void on(ResourcePublished event, Envelope envelope) {
        keep(event, envelope, "Published on the marketplace");
    }

    @Handles
    void on(MessagePosted event, Envelope envelope) {
        keep(event, envelope, "A message was posted");
    }

    @Handles
    void on(SignicatWebhookReceived event, Envelope envelope) {
        keep(event, envelope, "Signicat reported " + event.sender() + ":" + event.eventName());
    }

    @Handles
    void on(ExportRequested event, Envelope envelope) {
        if (keep(event, envelope, "A data subject asked for their data")) {
            bus.enqueue(new GdprSubscriber.Begin(event.requestId()));
        }
    }

    @Handles
    void on(DeletionScheduled event, Envelope envelope) {
        if (keep(event, envelope, "An erasure was planned for " + event.dueAt())) {
            bus.enqueue(new GdprSubscriber.Begin(event.requestId()), event.dueAt());
        }
    }

    @Handles
    void on(DeletionCancelled event, Envelope envelope) {
        keep(event, envelope, "The erasure was cancelled");
        requests.cancelJobs(event.requestId());
    }

    @Handles
    void on(DeletionCompleted event, Envelope envelope) {
        keep(event, envelope, "The erasure was carried out");
    }

    private static String by(@Nullable String method) {
        return method == null ? "" : " by " + method;
    }

    /** Returns false for an event that has come before. */
    private boolean keep(DomainEvent event, Envelope envelope, String summary) {
        boolean isNew = entities.find(AuditRecord.class, envelope.id()) == null;
        if (isNew) {
            entities.persist(new AuditRecord(event, envelope, summary));
        }
        return isNew;
    }
}
