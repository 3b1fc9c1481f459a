package no.hendelse.invoicing;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.BookingReserved;
import no.hendelse.catalog.DailyAtSix;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.DiscardedEvents;
import no.hendelse.platform.Schema;

/** Notes the bookings that are to be invoiced, and their cancellations. */
@Subscriber(value = InvoicingSubscriber.NAME, concurrency = 2, batch = 50)
class InvoicingSubscriber {
    static final String NAME = "invoicing";

    @Produces
    static final Schema SCHEMA = new Schema("invoicing");

    private static final String NOT_INVOICED = "A booking that has a buyer is not invoiced. " + DiscardedEvents.PREVIEW;

    @Inject
    Items items;

    @Inject
    EventBus bus;

    @Inject
    DiscardedEvents discardedEvents;

    @Handles(ifDiscarded = NOT_INVOICED)
    void on(BookingApproved event) {
        itemOf(event).ifPresent(item -> items.add(event.tenantId(), item));
    }

    @Handles(ifDiscarded = NOT_INVOICED)
    void on(BookingReserved event) {
        itemOf(event).ifPresent(item -> items.add(event.tenantId(), item));
    }

    @Handles(ifDiscarded = DiscardedEvents.APPLIED)
    void on(BookingCancelled event) {
        items.cancel(event.bookingId())
                .ifPresent(invoice -> bus.enqueue(new CreditSubscriber.Credit(invoice, event.tenantId())));
    }

    @Handles(ifDiscarded = RunSubscriber.IF_DISCARDED)
    void on(DailyAtSix event) {
        bus.enqueue(new RunSubscriber.Run(BooksZone.dayOf(event.dueAt()).minusDays(1)));
    }

    void discarded(@Observes Discarded discarded) {
        if (!discarded.subscriber().equals(NAME)) {
            return;
        }
        DomainEvent event = discarded.event();
        if (event instanceof BookingCancelled cancellation) {
            on(cancellation);
        } else if (event == null || itemOf(event).isPresent()) {
            discardedEvents.add(discarded);
        }
    }

    /** Empty unless the event confirms a booking that has a buyer. */
    private static Optional<Item> itemOf(DomainEvent event) {
        if (event instanceof BookingApproved booking) {
            return Optional.ofNullable(booking.billing())
                    .map(billing -> new Item(
                            booking.bookingId(),
                            booking.resourceId(),
                            booking.start(),
                            booking.end(),
                            booking.price().minor(),
                            billing.vat(),
                            billing.buyer()));
        }
        if (event instanceof BookingReserved slot) {
            return Optional.ofNullable(slot.billing())
                    .map(billing -> new Item(
                            slot.bookingId(),
                            slot.resourceId(),
                            slot.start(),
                            slot.end(),
                            requireNonNull(slot.price()).minor(),
                            billing.vat(),
                            billing.buyer()));
        }
        return Optional.empty();
    }
}
