package no.hendelse.booking;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingSettled;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.RefundEvent;
import no.hendelse.catalog.SeasonAllocationComputed;
import no.hendelse.platform.DiscardedEvents;

/** Follows each booking's payment, and reserves the slots of seasons. */
@Subscriber(value = BookingsSubscriber.NAME, concurrency = 2, batch = 50)
class BookingsSubscriber {
    static final String NAME = "bookings";

    @Inject
    DiscardedEvents discardedEvents;

    @Inject
    Bookings bookings;

    @Inject
    Seasons seasons;

    @Handles
    void on(PaymentIntentCreated event) {
        bookings.lock(event.bookingId()).advance(Booking.PaymentState.AWAITING);
    }

    @Handles(ifDiscarded = DiscardedEvents.PREVIEW)
    void on(PaymentFailed event) {
        bookings.lock(event.bookingId()).paymentFailed(event);
    }

    @Handles(ifDiscarded = DiscardedEvents.PREVIEW)
    void on(PaymentCaptured event) {
        if (!event.isUnclaimed()) {
            bookings.lock(event.bookingId()).captured(event);
        }
    }

    @Handles(ifDiscarded = DiscardedEvents.PREVIEW)
    void on(RefundEvent event) {
        if (!event.isUnclaimed()) {
            bookings.lock(event.bookingId()).refundChanged(event);
        }
    }

    @Handles(ifDiscarded = DiscardedEvents.PREVIEW)
    void on(DisputeClosed event, Envelope envelope) {
        if (!event.isUnclaimed()) {
            bookings.lock(event.bookingId()).disputeClosed(event, envelope.createdAt());
        }
    }

    @Handles(ifDiscarded = DiscardedEvents.PREVIEW)
    void on(BookingSettled event) {
        bookings.lock(event.bookingId()).settled(event);
    }

    void discarded(@Observes Discarded discarded) {
        if (discarded.subscriber().equals(NAME)
                && (discarded.event() instanceof MoneyEvent
                        || discarded.event() instanceof PaymentFailed
                        || discarded.event() instanceof BookingSettled)) {
            discardedEvents.add(discarded);
        }
    }

    @Handles
    void on(SeasonAllocationComputed season, Envelope envelope) {
        seasons.reserve(season, envelope.id());
    }
}
