package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** The use cases of payments. A booking's payments are locked before one changes, so events are fired in the order they happened. */
@ApplicationScoped
class Payments {
    @Inject
    PaymentTable table;

    @Inject
    Event<DomainEvent> events;

    void create(PaymentRequested request) {
        create(request, payment -> payment.intent().begin(Descriptions.of(request)));
    }

    /** Does nothing if that attempt has been made, or while an earlier one can still be paid or is. */
    void create(PaymentRequested request, Consumer<Payment> firstStep) {
        List<Payment> earlier = table.lockAllOf(request.bookingId()).stream()
                .filter(payment -> payment.attempt() > 0)
                .toList();
        if (earlier.stream()
                .allMatch(payment -> payment.attempt() < request.attempt()
                        && payment.intent().hasMadeWay())) {
            earlier.forEach(payment -> payment.concerns().dismiss(Concern.REFUSED));
            Payment payment = new Payment(request);
            firstStep.accept(payment);
            add(payment);
        }
    }

    void add(Payment payment) {
        List<DomainEvent> news = payment.settle();
        table.add(payment);
        news.forEach(events::fire);
    }

    void cancel(UUID bookingId) {
        List<Payment> all = table.lockAllOf(bookingId);
        all.forEach(payment -> payment.intent().cancelWithBooking());
        settle(all);
    }

    /** Returns false for a payment that is unknown or not this provider's: its account may take other payments too. */
    boolean report(Provider provider, UUID id, Consumer<Payment> change) {
        return changeIfKnown(id, payment -> {
                    if (payment.provider() == provider) {
                        change.accept(payment);
                    }
                })
                .filter(payment -> payment.provider() == provider)
                .isPresent();
    }

    /** In the caller's transaction. */
    Payment change(UUID id, Consumer<Payment> change) {
        return changeIfKnown(id, change).orElseThrow(() -> missing(id));
    }

    /** For an external handler, in a transaction of its own. */
    @Transactional
    void changeNow(UUID id, Consumer<Payment> change) {
        change(id, change);
    }

    @Transactional
    <T> T read(UUID id, Function<Payment, T> reader) {
        return reader.apply(table.find(id).orElseThrow(() -> missing(id)));
    }

    /** With a bank's reference, it records a refund that has been paid from the bank. */
    Payment refund(UUID id, UUID refundId, long amount, @Nullable String bankReference) {
        return change(id, payment -> refund(payment, refundId, amount, bankReference));
    }

    static void refund(Payment payment, UUID refundId, long amount, @Nullable String bankReference) {
        Refunds refunds = payment.refunds();
        if (payment.captured().minor() == 0) {
            throw Problem.conflict("state is " + Input.lowerCase(payment.state())
                    + ", and only what has been captured can be refunded");
        }
        if (bankReference == null && payment.disputes().hasOpenChargeback()) {
            throw Problem.conflict("The payment has an open chargeback, and cannot be refunded until that is decided");
        }
        if (bankReference != null && refunds.hasBankReference(bankReference)) {
            throw Problem.conflict("bankReference is that of an earlier refund of this payment");
        }
        if (amount > refunds.refundable()) {
            throw Problem.conflict("amount is more than the " + refunds.refundable() + " that is left to refund"
                    + (refunds.underWay() == 0
                            ? ""
                            : ", since refunds of " + refunds.underWay() + " are on their way"));
        }
        if (bankReference == null) {
            refunds.request(refundId, amount, false);
        } else {
            refunds.recordFromBank(refundId, amount, bankReference);
        }
    }

    @Transactional
    PaymentView simulate(UUID id, boolean captured) {
        return change(id, payment -> {
                    if (payment.provider() != Provider.SIMULATOR) {
                        throw Problem.conflict("provider is "
                                + payment.provider().id() + ", and only a simulator payment can be simulated");
                    }
                    if (captured) {
                        payment.capture(payment.asked());
                    } else if (payment.captured().minor() > 0) {
                        throw Problem.conflict("state is captured, so the payment can no longer fail");
                    } else {
                        payment.intent().decline(UUID.randomUUID().toString(), "card_declined");
                    }
                })
                .view(true);
    }

    Optional<Payment> changeIfKnown(UUID id, Consumer<Payment> change) {
        List<Payment> all = table.bookingOf(id).map(table::lockAllOf).orElse(List.of());
        Optional<Payment> payment =
                all.stream().filter(one -> one.id().equals(id)).findFirst();
        payment.ifPresent(change);
        settle(all);
        return payment;
    }

    /** Money that arrives for an old payment pays the booking, and the newer one must then not be paid too. */
    private void settle(List<Payment> ofBooking) {
        if (ofBooking.stream().anyMatch(Payment::hasPaidTheBooking)) {
            ofBooking.forEach(payment -> payment.intent().supersede());
        }
        ofBooking.forEach(payment -> payment.settle().forEach(events::fire));
    }

    private static Problem missing(UUID id) {
        return Problem.notFound(
                "There is no payment " + id + " in " + Environment.current().id());
    }
}
