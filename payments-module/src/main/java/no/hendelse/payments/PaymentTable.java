package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.Provider;
import no.hendelse.platform.Schema;

/** Where payments are stored. Every method works in the caller's transaction. */
@ApplicationScoped
class PaymentTable {
    @Produces
    static final Schema SCHEMA = new Schema("payments");

    private static final String LOCK =
            "select 1 from payments.payments where booking_id = ?1 order by seq for no key update";

    @Inject
    EntityManager entities;

    void add(Payment payment) {
        entities.persist(payment);
    }

    /** Oldest first. The lock comes in a statement of its own, so that the list has a payment which was added during the wait. */
    List<Payment> lockAllOf(UUID bookingId) {
        entities.createNativeQuery(LOCK).setParameter(1, bookingId).getResultList();
        return entities.createQuery(
                        "select p from Payment p where p.bookingId = :booking order by p.seq", Payment.class)
                .setParameter("booking", bookingId)
                .getResultList();
    }

    /** With no lock, for a transaction that changes no payment. */
    Optional<Payment> find(UUID id) {
        return Optional.ofNullable(entities.find(Payment.class, id));
    }

    Optional<UUID> bookingOf(UUID id) {
        return entities
                .createQuery("select p.bookingId from Payment p where p.id = :id", UUID.class)
                .setParameter("id", id)
                .getResultList()
                .stream()
                .findFirst();
    }

    Optional<UUID> idOfIntent(Provider provider, String intentId) {
        return entities
                .createQuery(
                        "select p.id from Payment p where p.provider = :provider and p.intent.intentId = :intent",
                        UUID.class)
                .setParameter("provider", provider)
                .setParameter("intent", intentId)
                .getResultList()
                .stream()
                .findFirst();
    }
}
