package no.hendelse.ledger;

import jakarta.inject.Inject;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.PaymentCaptured;

@Subscriber("ledger")
class LedgerSubscriber {
    @Inject
    Ledger ledger;

    @Handles
    void on(PaymentCaptured event, Envelope envelope) {
        ledger.post(new LedgerEntry(event, envelope.id()));
    }
}
