package no.hendelse.payments;

/** Something about a payment that an operator should look at. No delivery fails over it, so nothing else would tell. */
enum Concern {
    DISPUTED,
    OWED,
    NOT_THE_PRICE,
    /** It is shown only once it has lasted. */
    SLOW_REFUND,
    OVERPAID,
    REFUSED;

    boolean holdsFor(Payment payment) {
        return switch (this) {
            case DISPUTED -> payment.disputes().hasUndecided();
            case OWED ->
                payment.state() == PaymentState.CAPTURED
                        && payment.refunds().owed() > 0
                        && !payment.disputes().hasOpenChargeback();
            case NOT_THE_PRICE ->
                payment.state() != PaymentState.CAPTURED && payment.unreturned().minor() > 0;
            case SLOW_REFUND -> payment.refunds().underWay() > 0;
            case OVERPAID -> payment.refunds().excess() > 0;
            case REFUSED ->
                payment.intent().refusal().isPresent()
                        && payment.intent().isWanted()
                        && payment.state() == PaymentState.CANCELLED;
        };
    }
}
