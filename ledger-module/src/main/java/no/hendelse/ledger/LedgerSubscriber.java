package no.hendelse.ledger;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BalanceChanged;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.RefundsReserved;
import no.hendelse.platform.DiscardedEvents;

/** Books what moves money, and sees to it that no payout stays prepared for more than its tenant is owed. It has no batches: each delivery locks its tenant, so two batches could deadlock. */
@Subscriber(value = LedgerSubscriber.NAME, concurrency = 2)
class LedgerSubscriber {
    static final String NAME = "ledger";

    private static final String NO_PAYOUT =
            "The tenant gets no payout while the books lack the event. " + DiscardedEvents.PREVIEW;

    @Inject
    Ledger ledger;

    @Inject
    Books books;

    @Inject
    Payouts payouts;

    @Inject
    DiscardedEvents discardedEvents;

    @Handles(ifDiscarded = NO_PAYOUT)
    void on(MoneyEvent event, Envelope envelope) {
        ledger.entryOf(event, envelope.id()).filter(books::add).ifPresent(payouts::booked);
    }

    @Handles(ifDiscarded = "The books lack this money. " + DiscardedEvents.PREVIEW)
    void on(BalanceChanged event, Envelope envelope) {
        books.add(LedgerEntry.of(event, envelope.id()));
    }

    @Handles(ifDiscarded = DiscardedEvents.APPLIED)
    void on(RefundsReserved event) {
        books.reserve(event);
        payouts.review(event.tenantId(), event.bookingId(), false);
    }

    /** Keeps the booking's money out of payouts, also what arrives later. */
    @Handles(ifDiscarded = DiscardedEvents.APPLIED)
    void on(BookingCancelled event) {
        books.markCancelled(event.bookingId());
        payouts.review(event.tenantId(), event.bookingId(), false);
    }

    void discarded(@Observes Discarded discarded) {
        if (!discarded.subscriber().equals(NAME)) {
            return;
        }
        if (discarded.event() instanceof RefundsReserved reservation) {
            on(reservation);
        } else if (discarded.event() instanceof BookingCancelled cancellation) {
            on(cancellation);
        } else {
            discardedEvents.add(discarded);
        }
    }
}
