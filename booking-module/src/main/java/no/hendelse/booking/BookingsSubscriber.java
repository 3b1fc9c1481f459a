package no.hendelse.booking;

import jakarta.inject.Inject;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.RefundEvent;
import no.hendelse.catalog.SeasonAllocationComputed;

/** Follows each booking's payment, and reserves the slots of seasons. */
@Subscriber(value = "bookings", batch = 50)
class BookingsSubscriber {
    @Inject
    Bookings bookings;

    @Inject
    Seasons seasons;

    @Handles
    void on(PaymentIntentCreated event) {
        bookings.lock(event.bookingId()).advance(Booking.PaymentState.AWAITING);
    }

    @Handles
    void on(PaymentFailed event) {
        bookings.lock(event.bookingId()).paymentFailed(event);
    }

    @Handles
    void on(PaymentCaptured event) {
        if (!event.isUnclaimed()) {
            bookings.lock(event.bookingId()).captured(event.received());
        }
    }

    @Handles
    void on(RefundEvent event) {
        if (!event.isUnclaimed()) {
            bookings.lock(event.bookingId()).refundChanged(event);
        }
    }

    @Handles
    void on(SeasonAllocationComputed season, Envelope envelope) {
        seasons.reserve(season, envelope.id());
    }
}
