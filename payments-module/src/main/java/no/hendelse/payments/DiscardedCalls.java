package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import no.hendelse.bus.Discarded;

/** Brings a payment to an end that an operator can see and act on, when a call to its provider will never be made. */
@ApplicationScoped
class DiscardedCalls {

    static final String CREATE = "The payment ends, the booker is told, and the booking can get a new payment.";

    static final String CAPTURE =
            "The payment ends, Vipps is asked to release the money, and the booking can get a new payment.";

    static final String CANCEL =
            "The payment stays as it is at the provider. If it is paid, a cancelled booking is refunded, and other money shows on the overview.";

    static final String REFUND =
            "The refund counts as failed. Unless the provider has made it, or another in its place, the overview"
                    + " shows what the booker is owed, and that stays out of payouts.";

    static final String CHECK = "The payment's later checks stay planned.";

    @Inject
    Payments payments;

    @Inject
    Checks checks;

    void discarded(@Observes Discarded discarded) {
        if (discarded.event() instanceof Calls.Call call) {
            payments.changeIfKnown(call.paymentId(), payment -> abandon(call, payment));
        }
    }

    private void abandon(Calls.Call call, Payment payment) {
        if (call instanceof Calls.Check check) {
            checks.after(payment, check.round());
            return;
        }
        if (call instanceof Calls.RefundCall refund) {
            payment.refunds().answered(refund.refundId(), Refund.State.FAILED, Refund.DISCARDED);
        } else if (call instanceof Calls.CreateAtStripe || call instanceof Calls.CreateAtVipps) {
            payment.intent().giveUp();
            return;
        } else if (payment.state() == PaymentState.AUTHORIZED) {
            payment.intent().giveUp();
        }
        // An attempt may have gone through, and lost its answer.
        checks.now(payment);
    }
}
