package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;

/** Tells operators of money that is in the wrong place. No delivery fails over it, so nothing else would. */
@ApplicationScoped
class PaymentWarnings implements Warnings {
    private static final int SHOWN = 5;

    /** It may have been paid back by hand, which we cannot see. */
    private static final Duration FAILED_REFUND_SHOWN = Duration.ofDays(7);

    @Inject
    EntityManager entities;

    @Override
    @Transactional
    public List<Warning> current() {
        Stream<Warning> mismatched = entities
                .createQuery(
                        "select p from Payment p where p.state = :state and p.refunded < p.captured order by p.seq desc",
                        Payment.class)
                .setParameter("state", Payment.State.MISMATCHED)
                .setMaxResults(SHOWN)
                .getResultList()
                .stream()
                .map(payment -> warning(
                        payment,
                        " costs " + payment.asked() + ", but " + payment.captured()
                                + " was paid. Refund it, and this warning goes."));
        Stream<Warning> failed = entities
                .createQuery(
                        "select r from Refund r where r.failedAt > :since and r.payment.refunded < r.payment.captured order by r.seq desc",
                        Refund.class)
                .setParameter("since", Instant.now().minus(FAILED_REFUND_SHOWN))
                .setMaxResults(SHOWN)
                .getResultList()
                .stream()
                .map(refund -> warning(
                        refund.payment(),
                        " had a refund of "
                                + new Money(
                                        refund.amount(),
                                        refund.payment().captured().currency()) + " that failed: "
                                + refund.view().failure()));
        return Stream.concat(mismatched, failed).toList();
    }

    private static Warning warning(Payment payment, String text) {
        return new Warning(
                "The booking " + payment.bookingId() + text, payment.bookingId().toString());
    }
}
