package no.hendelse.ledger;

import jakarta.inject.Inject;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.RefundEvent;

@Subscriber(value = "ledger", batch = 50)
class LedgerSubscriber {
    @Inject
    Ledger ledger;

    @Handles
    void on(PaymentCaptured event, Envelope envelope) {
        ledger.post(LedgerEntry.of(event, envelope.id()));
    }

    @Handles
    void on(RefundEvent event, Envelope envelope) {
        ledger.post(LedgerEntry.of(event, ledger.isInSuspense(event.bookingId()), envelope.id()));
    }

    @Handles
    void on(BookingCancelled event) {
        ledger.holdBack(event.bookingId());
    }
}
