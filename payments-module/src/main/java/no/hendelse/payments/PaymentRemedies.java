package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.UUID;
import java.util.function.BiConsumer;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import no.hendelse.http.Problem;

/** The buttons beside a payment's warnings. */
@ApplicationScoped
class PaymentRemedies {

    @Inject
    Payments payments;

    @Inject
    Checks checks;

    Warnings.Remedy refund(Payment payment, Money amount, String button) {
        return onRefunds(
                payment,
                "refund",
                button,
                "refund " + amount + " of the booking " + payment.bookingId() + " through "
                        + payment.provider().id(),
                "Reason",
                (locked, reason) -> Payments.refund(locked, UUID.randomUUID(), amount.minor(), null));
    }

    Warnings.Remedy paidFromBank(Payment payment, Money amount) {
        return onRefunds(
                payment,
                "bank",
                "Paid from the bank",
                "record that the booker of " + payment.bookingId() + " has been paid " + amount
                        + " from the bank account. It moves no money",
                "The bank's reference",
                (locked, reference) -> Payments.refund(locked, UUID.randomUUID(), amount.minor(), reference));
    }

    Warnings.Remedy waive(Payment payment, Money amount) {
        return onRefunds(
                payment,
                "waive",
                "Not owed",
                "give up the refund of " + amount + " for the booking " + payment.bookingId() + ", and pay that out to "
                        + payment.tenantId(),
                "Reason",
                (locked, reason) -> locked.refunds().waive());
    }

    /** It holds only while the payment has the same refunds, so of two operators who press at once only one acts. */
    private Warnings.Remedy onRefunds(
            Payment payment, String name, String button, String what, String asks, BiConsumer<Payment, String> action) {
        UUID id = payment.id();
        int refunds = payment.refunds().count();
        long owed = payment.refunds().owed();
        return new Warnings.Remedy(
                name + "-" + id + "-" + refunds,
                button,
                what,
                asks,
                typed -> payments.change(id, locked -> {
                    if (locked.refunds().count() != refunds || locked.refunds().owed() != owed) {
                        throw Problem.conflict("The payment's refunds have changed since the preview");
                    }
                    action.accept(locked, typed);
                }));
    }

    Warnings.Remedy askAgain(Payment payment) {
        UUID id = payment.id();
        return new Warnings.Remedy(
                "ask-" + id,
                "Ask again",
                "ask " + payment.provider().id() + " about the payment of the booking " + payment.bookingId()
                        + ", in case a webhook was missed",
                reason -> payments.change(id, checks::now));
    }

    Warnings.Remedy dismiss(Payment payment, Concern concern) {
        UUID id = payment.id();
        return new Warnings.Remedy(
                "dismiss-" + id,
                "Dealt with",
                "end this warning about the booking " + payment.bookingId() + ". It moves no money"
                        + (concern == Concern.NOT_THE_PRICE
                                ? ", so that stays in suspense unless a correction has moved it"
                                : ""),
                reason -> payments.change(id, locked -> locked.concerns().dismiss(concern)));
    }
}
