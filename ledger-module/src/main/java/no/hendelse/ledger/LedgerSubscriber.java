package no.hendelse.ledger;

import jakarta.inject.Inject;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.RefundsReserved;

/** Books what moves money, and sees to it that no payout stays prepared for more than its tenant is owed. */
@Subscriber(value = LedgerSubscriber.NAME, batch = 50)
class LedgerSubscriber {
    static final String NAME = "ledger";

    @Inject
    Ledger ledger;

    @Inject
    Books books;

    @Inject
    Payouts payouts;

    @Handles
    void on(MoneyEvent event, Envelope envelope) {
        ledger.entryOf(event, envelope.id())
                .filter(books::add)
                .filter(entry -> entry.payable() != 0)
                .ifPresent(entry -> payouts.review(event.tenantId(), entry.payable() > 0));
    }

    @Handles
    void on(RefundsReserved event) {
        books.reserve(event);
        payouts.review(event.tenantId(), false);
    }

    /** Keeps the booking's money out of payouts, also what arrives later. */
    @Handles
    void on(BookingCancelled event) {
        books.markCancelled(event.bookingId());
        payouts.review(event.tenantId(), false);
    }
}
