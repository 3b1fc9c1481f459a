package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentDisputed;
import no.hendelse.catalog.PaymentRefunded;
import no.hendelse.catalog.RefundReversed;
import no.hendelse.catalog.Suspense;

/** Says what an event means in the books. */
@ApplicationScoped
class Ledger {
    @Inject
    Books books;

    /** Empty for an event that moves no money, as a dispute that is lost does not. */
    Optional<LedgerEntry> entryOf(MoneyEvent event, String eventId) {
        if (event instanceof PaymentCaptured capture) {
            return Optional.of(LedgerEntry.incoming(
                    LedgerEntry.Kind.CAPTURE,
                    capture.captureId(),
                    capture.amount(),
                    event,
                    capture.isInSuspense(),
                    eventId));
        }
        // The money leaves the account that its capture put it on, and comes back there.
        boolean inSuspense =
                event.suspense() == null ? books.hasSuspense(event.bookingId()) : event.suspense() != Suspense.NONE;
        String provider = event.provider().id() + ":";
        if (event instanceof PaymentRefunded refund) {
            return Optional.of(LedgerEntry.outgoing(
                    LedgerEntry.Kind.REFUND,
                    provider + refund.refundId(),
                    refund.amount(),
                    event,
                    inSuspense,
                    eventId));
        }
        if (event instanceof RefundReversed refund) {
            return Optional.of(LedgerEntry.incoming(
                    LedgerEntry.Kind.REFUND_REVERSAL,
                    provider + refund.refundId(),
                    refund.amount(),
                    event,
                    inSuspense,
                    eventId));
        }
        if (event instanceof PaymentDisputed dispute) {
            return Optional.of(LedgerEntry.outgoing(
                    LedgerEntry.Kind.DISPUTE,
                    provider + dispute.disputeId(),
                    dispute.amount(),
                    event,
                    inSuspense,
                    eventId));
        }
        DisputeClosed closed = (DisputeClosed) event;
        String part = closed.returned().minor() == closed.returnedInAll() ? "" : ":" + closed.returnedInAll();
        return Optional.of(closed.returned())
                .filter(returned -> returned.minor() > 0)
                .map(returned -> LedgerEntry.incoming(
                        LedgerEntry.Kind.DISPUTE_REVERSAL,
                        provider + closed.disputeId() + part,
                        returned,
                        event,
                        inSuspense,
                        eventId));
    }
}
