package no.hendelse.payments;

/** A payment only moves down this list. */
enum PaymentState {
    /** The provider has not answered yet. */
    CREATED,
    PENDING,
    /** One try was declined, and the booker may try again. */
    FAILED,
    /** Reserved, and not ours until it is captured. */
    AUTHORIZED,
    CANCELLED,
    /** Captured, but with another amount or currency than was asked for. */
    MISMATCHED,
    CAPTURED,
    /** Captured, though no booking waited for it. */
    UNCLAIMED;

    /** Whether money may still come, and none has. */
    boolean isOpen() {
        return compareTo(CANCELLED) < 0;
    }
}
