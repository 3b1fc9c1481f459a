package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.UUID;
import no.hendelse.platform.Schema;

@ApplicationScoped
class Ledger {
    @Produces
    static final Schema SCHEMA = new Schema("ledger");

    private static final String BALANCES = """
            select l.account, e.currency, sum(l.debit)::bigint, sum(l.credit)::bigint
            from ledger.lines l join ledger.entries e on e.id = l.entry_id
            group by l.account, e.currency
            order by l.account, e.currency""";

    @Inject
    EntityManager entities;

    /** @param balance debit less credit, so what we owe is negative and each currency sums to zero */
    record Balance(String account, String currency, long debit, long credit, long balance) {}

    /** Does nothing if the same thing is booked already, by whichever event. */
    void post(LedgerEntry entry) {
        if (entities.createQuery(
                        "select e.id from LedgerEntry e where e.kind = :kind and e.reference = :reference", UUID.class)
                .setParameter("kind", entry.kind())
                .setParameter("reference", entry.reference())
                .getResultList()
                .isEmpty()) {
            entities.persist(entry);
        }
    }

    boolean isInSuspense(UUID bookingId) {
        return !entities.createQuery(
                        "select e.id from LedgerEntry e join e.lines l where e.bookingId = :booking and l.account like 'suspense:%'",
                        UUID.class)
                .setParameter("booking", bookingId)
                .getResultList()
                .isEmpty();
    }

    /** Keeps the booking's money out of payouts, also what arrives later. */
    void holdBack(UUID bookingId) {
        entities.createNativeQuery("insert into ledger.cancelled_bookings values (?1) on conflict do nothing")
                .setParameter(1, bookingId)
                .executeUpdate();
    }

    @Transactional
    List<Balance> balances() {
        List<?> rows = entities.createNativeQuery(BALANCES).getResultList();
        return rows.stream()
                .map(Object[].class::cast)
                .map(row -> new Balance(
                        (String) row[0], (String) row[1], (Long) row[2], (Long) row[3], (Long) row[2] - (Long) row[3]))
                .toList();
    }
}
