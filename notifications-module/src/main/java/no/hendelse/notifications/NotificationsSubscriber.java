package no.hendelse.notifications;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.platform.Schema;

/** Tells the booker what happens to a booking. */
@Subscriber("notifications")
class NotificationsSubscriber {
    @Produces
    static final Schema SCHEMA = new Schema("notifications");

    @Inject
    EntityManager entities;

    @Handles
    void on(BookingCreated event, Envelope envelope) {
        if (entities.find(Booker.class, event.bookingId()) == null) {
            entities.persist(new Booker(event));
        }
        tell(
                event,
                envelope,
                "We have received your booking",
                "It awaits approval, and will cost " + event.price() + ".");
    }

    @Handles
    void on(BookingApproved event, Envelope envelope) {
        tell(event, envelope, "Your booking is approved", "Please pay " + event.price() + " to confirm it.");
    }

    @Handles
    void on(BookingRejected event, Envelope envelope) {
        tell(event, envelope, "Your booking was turned down", "You have not been charged.");
    }

    @Handles
    void on(PaymentCaptured event, Envelope envelope) {
        if (event.isMismatched()) {
            tell(
                    event,
                    envelope,
                    "Your payment does not match your booking",
                    "We received " + event.amount() + ", but the price is " + event.expected()
                            + ". The booking is not confirmed; please contact us.");
        } else {
            tell(event, envelope, "Your booking is paid", "We received " + event.amount() + ". Thank you.");
        }
    }

    @Handles
    void on(PaymentFailed event, Envelope envelope) {
        tell(
                event,
                envelope,
                "Your payment did not go through",
                event.canRetry()
                        ? "You have not been charged. Please try again."
                        : "It was cancelled, and you have not been charged.");
    }

    private void tell(BookingEvent event, Envelope envelope, String subject, String text) {
        if (entities.find(Notification.class, envelope.id()) != null) {
            return;
        }
        Booker booker = entities.find(Booker.class, event.bookingId());
        if (booker == null) {
            throw new PermanentFailure("There is no address for the booking " + event.bookingId()
                    + ", because its booking.created was never delivered to notifications");
        }
        entities.persist(new Notification(
                envelope,
                event.bookingId(),
                booker.email(),
                subject,
                "About your booking of " + booker.resourceId() + ": " + text));
    }
}
