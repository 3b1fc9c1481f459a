package no.hendelse.payments;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentRefunded;
import no.hendelse.catalog.RefundReversed;
import no.hendelse.catalog.RefundsReserved;

/** What events have told of one payment's refunds. The events are numbered, so that a reader can tell an old one from a new one. */
@Embeddable
public class RefundTotals {

    private long refunded;

    @Column(name = "refund_events")
    private int refundEvents;

    /** What the last {@link RefundsReserved} said. */
    private long reserved;

    @Column(name = "reserved_events")
    private int reservedEvents;

    long refunded() {
        return refunded;
    }

    /** Counts a refund that has succeeded. */
    void book(Payment payment, Refund refund) {
        refund.setBooked(true);
        refunded += refund.amount();
        payment.announce(new PaymentRefunded(
                payment.bookingId(),
                payment.tenantId(),
                payment.id(),
                payment.provider(),
                requireNonNull(refund.providerId()),
                payment.money(refund.amount()),
                remaining(payment),
                ++refundEvents,
                payment.suspense(),
                refund.bankReference()));
    }

    /** No longer counts one that has failed since. */
    void reverse(Payment payment, Refund refund) {
        refund.setBooked(false);
        refunded -= refund.amount();
        payment.announce(new RefundReversed(
                payment.bookingId(),
                payment.tenantId(),
                payment.id(),
                payment.provider(),
                requireNonNull(refund.providerId()),
                payment.money(refund.amount()),
                remaining(payment),
                ++refundEvents,
                payment.suspense()));
    }

    /** Keeps this much out of payouts from now on. */
    void reserve(Payment payment, long promised) {
        if (promised != reserved) {
            reserved = promised;
            payment.announce(new RefundsReserved(
                    payment.bookingId(), payment.tenantId(), payment.id(), payment.money(reserved), ++reservedEvents));
        }
    }

    private Money remaining(Payment payment) {
        return payment.money(Math.max(0, payment.captured().minor() - refunded));
    }
}
