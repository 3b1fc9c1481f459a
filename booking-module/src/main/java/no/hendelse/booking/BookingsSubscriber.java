package no.hendelse.booking;

import jakarta.inject.Inject;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;

/** Follows each booking's payment. */
@Subscriber("bookings")
class BookingsSubscriber {
    @Inject
    Bookings bookings;

    @Handles
    void on(PaymentIntentCreated event) {
        bookings.lock(event.bookingId()).advance(Booking.PaymentState.AWAITING);
    }

    @Handles
    void on(PaymentFailed event) {
        bookings.lock(event.bookingId()).advance(Booking.PaymentState.FAILED);
    }

    @Handles
    void on(PaymentCaptured event) {
        bookings.lock(event.bookingId()).captured(event.amount());
    }
}
