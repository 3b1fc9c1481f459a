package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Schema;

/** The use cases of payments. A payment is locked before it changes, so its events are fired in the order they happened. */
@ApplicationScoped
class Payments {
    @Produces
    static final Schema SCHEMA = new Schema("payments");

    @Inject
    EntityManager entities;

    @Inject
    Event<DomainEvent> events;

    void create(BookingApproved booking) {
        if (idOfBooking(booking.bookingId()).isEmpty()) {
            Payment payment = new Payment(booking);
            entities.persist(payment);
            payment.settle().forEach(events::fire);
        }
    }

    Optional<UUID> idOfBooking(UUID bookingId) {
        return entities
                .createQuery("select p.id from Payment p where p.bookingId = :booking", UUID.class)
                .setParameter("booking", bookingId)
                .getResultList()
                .stream()
                .findFirst();
    }

    Optional<UUID> idOfIntent(Provider provider, String intentId) {
        return entities
                .createQuery(
                        "select p.id from Payment p where p.provider = :provider and p.intentId = :intent", UUID.class)
                .setParameter("provider", provider)
                .setParameter("intent", intentId)
                .getResultList()
                .stream()
                .findFirst();
    }

    /** Does nothing for a payment that is not this provider's: its account may take other payments too. */
    void report(Provider provider, UUID id, Consumer<Payment> change) {
        find(id, LockModeType.PESSIMISTIC_WRITE)
                .filter(payment -> payment.provider() == provider)
                .ifPresent(payment -> apply(payment, change));
    }

    /** In the caller's transaction. */
    Payment change(UUID id, Consumer<Payment> change) {
        return apply(find(id, LockModeType.PESSIMISTIC_WRITE).orElseThrow(() -> missing(id)), change);
    }

    @Transactional
    <T> T read(UUID id, Function<Payment, T> reader) {
        return reader.apply(find(id, LockModeType.NONE).orElseThrow(() -> missing(id)));
    }

    void refund(UUID id, UUID refundId, long amount) {
        change(id, payment -> {
            if (payment.captured().minor() == 0) {
                throw Problem.conflict("state is " + Input.lowerCase(payment.state())
                        + ", and only what has been captured can be refunded");
            }
            if (amount > payment.refunds().refundable()) {
                throw Problem.conflict(
                        "amount is more than the " + payment.refunds().refundable() + " that is left to refund");
            }
            payment.refunds().request(refundId, amount, false);
        });
    }

    @Transactional
    Payment.View simulate(UUID id, boolean captured) {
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
                        payment.decline(UUID.randomUUID().toString(), "card_declined");
                    }
                })
                .view(true);
    }

    private Payment apply(Payment payment, Consumer<Payment> change) {
        change.accept(payment);
        payment.settle().forEach(events::fire);
        return payment;
    }

    private Optional<Payment> find(UUID id, LockModeType lock) {
        return Optional.ofNullable(entities.find(Payment.class, id, lock));
    }

    private static Problem missing(UUID id) {
        return Problem.notFound(
                "There is no payment " + id + " in " + Environment.current().id());
    }
}
