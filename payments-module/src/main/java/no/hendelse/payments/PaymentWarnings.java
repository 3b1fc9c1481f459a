package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.TypedQuery;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import org.jspecify.annotations.Nullable;

/** Tells operators of money that is in the wrong place. No delivery fails over it, so nothing else would. */
@ApplicationScoped
class PaymentWarnings implements Warnings {
    /** Of each kind. Dealing with one brings the next into view. */
    private static final int SHOWN = 20;

    /** For what nobody is owed, or may have been paid back by hand, which we cannot see. */
    private static final Duration SHOWN_FOR = Duration.ofDays(7);

    private static final String HAS_MONEY = "p.refunded + p.disputed < p.captured";

    @Inject
    EntityManager entities;

    @Inject
    Payments payments;

    @Override
    @Transactional
    public List<Warning> current() {
        Instant lately = Instant.now().minus(SHOWN_FOR);
        List<Warning> warnings = Stream.of(
                        find(
                                        Dispute.class,
                                        "select d from Dispute d where d.state = ?1 or d.state = ?2 order by d.respondBy",
                                        Dispute.State.INQUIRY,
                                        Dispute.State.OPEN)
                                .map(PaymentWarnings::undecided),
                        find(
                                        Payment.class,
                                        "select distinct p from Payment p join p.refunds r where r.failedAt is not null and p.bookingCancelled = true and "
                                                + HAS_MONEY + " order by p.seq")
                                .map(this::owedForCancellation),
                        find(
                                        Payment.class,
                                        "select p from Payment p where (p.state = ?1 or p.state = ?2) and " + HAS_MONEY
                                                + " order by p.seq desc",
                                        Payment.State.MISMATCHED,
                                        Payment.State.UNCLAIMED)
                                .map(this::notThePrice),
                        find(
                                        Refund.class,
                                        "select r from Refund r join r.payment p where r.failedAt > ?1 and p.bookingCancelled = false and "
                                                + HAS_MONEY + " order by r.seq desc",
                                        lately)
                                .map(refund -> warning(
                                        refund.payment(),
                                        " had a refund of "
                                                + new Money(
                                                        refund.amount(),
                                                        refund.payment()
                                                                .captured()
                                                                .currency()) + " that failed: "
                                                + refund.view().failure(),
                                        null)),
                        find(
                                        Payment.class,
                                        "select p from Payment p where p.refusedAt > ?1 and p.bookingCancelled = false and p.superseded = false order by p.refusedAt desc",
                                        lately)
                                .map(payment -> warning(
                                        payment,
                                        " had its payment refused, and the booker can start another. "
                                                + payment.view(false).refusal(),
                                        null)))
                .flatMap(kind -> kind)
                .toList();
        // A remedy runs in this transaction, and must read its payment anew under the lock.
        entities.clear();
        return warnings;
    }

    private <T> Stream<T> find(Class<T> type, String jpql, Object... values) {
        TypedQuery<T> query = entities.createQuery(jpql, type).setMaxResults(SHOWN);
        for (int i = 0; i < values.length; i++) {
            query.setParameter(i + 1, values[i]);
        }
        return query.getResultList().stream();
    }

    private static Warning undecided(Dispute dispute) {
        return warning(
                dispute.payment(),
                (dispute.state() == Dispute.State.OPEN
                                ? " has a dispute that has taken " + dispute.amount() + " back"
                                : " has an inquiry about " + dispute.amount() + ", which may become a dispute")
                        + ". Answer " + dispute.providerId() + " in Stripe's dashboard"
                        + dispute.respondBy()
                                .map(time -> " by "
                                        + time.toString().replace("T", " ").replace("Z", " UTC"))
                                .orElse("")
                        + ", if nobody has.",
                null);
    }

    private Warning owedForCancellation(Payment payment) {
        String failure = payment.refunds().views().stream()
                .flatMap(refund -> Stream.ofNullable(refund.failure()))
                .reduce("", (first, last) -> last);
        return refundable(
                payment,
                " is cancelled, and its booker is still owed " + unreturned(payment) + ", since a refund failed: "
                        + failure + ".",
                "Refund again");
    }

    private Warning notThePrice(Payment payment) {
        return refundable(
                payment,
                (payment.state() == Payment.State.MISMATCHED
                                ? " costs " + payment.asked() + ", but " + payment.captured() + " was paid."
                                : " of " + payment.tenantId() + " was paid " + payment.captured() + " on "
                                        + payment.intentId().orElseThrow()
                                        + ", and no payment here was waiting for that. The money is in suspense.")
                        + " Refund it, and this warning goes.",
                "Refund");
    }

    private static Money unreturned(Payment payment) {
        return new Money(
                payment.remaining().minor() - payment.disputes().withheld(),
                payment.captured().currency());
    }

    private Warning refundable(Payment payment, String text, String button) {
        UUID id = payment.id();
        Money left =
                new Money(payment.refunds().refundable(), payment.captured().currency());
        if (left.minor() == 0) {
            return warning(payment, text + " A refund is on its way.", null);
        }
        return warning(
                payment,
                text,
                new Remedy(
                        // Numbered, so that a page from before someone else's try does not make another.
                        "refund-" + id + "-" + payment.refunds().views().size(),
                        button,
                        "refund " + left + " of the booking " + payment.bookingId() + " through "
                                + payment.provider().id(),
                        reason -> payments.refund(id, UUID.randomUUID(), left.minor())));
    }

    private static Warning warning(Payment payment, String text, @Nullable Remedy remedy) {
        return new Warning(
                "The booking " + payment.bookingId() + text, payment.bookingId().toString(), remedy);
    }
}
