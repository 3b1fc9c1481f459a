package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.catalog.RefundsReserved;
import no.hendelse.platform.Schema;

/** Where the ledger, its payouts and the statements are stored. Every method works in the caller's transaction. */
@ApplicationScoped
class Books {
    @Produces
    static final Schema SCHEMA = new Schema("ledger");

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('payout ' || ?1))";

    private static final String ACCOUNTS = """
            select distinct substr(l.account, length('payable:') + 1), e.currency
            from ledger.lines l join ledger.entries e on e.id = l.entry_id where l.account like 'payable:%' order by 1, 2""";

    /** The lines of the account {@code ?1} in the currency {@code ?2}. The pattern lets the index of payables be used. */
    private static final String OF_PAYABLE = """
            ledger.lines l join ledger.entries e on e.id = l.entry_id
            where l.account like 'payable:%' and l.account = 'payable:' || ?1 and e.currency = ?2""";

    private static final String UPDATE_DEBT = """
            with owing as (
                select sum(l.debit - l.credit) as amount from %s
            ), ended as (
                delete from ledger.debts where tenant_id = ?1 and currency = ?2 and (select amount from owing) <= 0
            )
            insert into ledger.debts select ?1, ?2, amount from owing where amount > 0
            on conflict (tenant_id, currency) do update set amount = excluded.amount""".formatted(OF_PAYABLE);

    private static final String RESERVE = """
            insert into ledger.reservations as known values (?1, ?2, ?3, ?4)
            on conflict (payment_id) do update set amount = excluded.amount, sequence = excluded.sequence
            where excluded.sequence > known.sequence""";

    /** The bookings that are neither cancelled nor reserved come as one row, with the payouts. */
    private static final String EARNINGS = """
            with bookings as (
                select e.booking_id, sum(l.credit - l.debit) as net
                from %s
                group by 1
            ), judged as (
                select b.*, exists (select from ledger.cancelled_bookings c where c.booking_id = b.booking_id) as cancelled,
                       (select coalesce(sum(amount), 0) from ledger.reservations r where r.booking_id = b.booking_id and amount > 0) as reserved
                from bookings b
            )
            select sum(net)::bigint, cancelled, reserved::bigint from judged
            where net <> 0 or reserved > 0
            group by cancelled, reserved, case when cancelled or reserved > 0 then booking_id end""".formatted(OF_PAYABLE);

    @Inject
    EntityManager entities;

    /** Whoever changes what a tenant is owed, or one of its payouts, holds this until the commit. */
    void lock(String tenantId) {
        entities.createNativeQuery(LOCK).setParameter(1, tenantId).getResultList();
    }

    /** False if the same thing is booked already, by whichever event. */
    boolean add(LedgerEntry entry) {
        boolean isNew = entities.createQuery(
                        "select e.id from LedgerEntry e where e.kind = :kind and e.reference = :reference", UUID.class)
                .setParameter("kind", entry.kind())
                .setParameter("reference", entry.reference())
                .getResultList()
                .isEmpty();
        if (isNew) {
            entities.persist(entry);
        }
        return isNew;
    }

    /** Does nothing if the statement has it already. */
    void add(StatementLine line) {
        if (entities.find(StatementLine.class, line.reference()) == null) {
            entities.persist(line);
        }
    }

    void add(Payout payout) {
        entities.persist(payout);
    }

    boolean hasSuspense(UUID bookingId) {
        return !entities.createQuery(
                        "select e.id from LedgerEntry e join e.lines l where e.bookingId = :booking and l.account like 'suspense:%'",
                        UUID.class)
                .setParameter("booking", bookingId)
                .getResultList()
                .isEmpty();
    }

    /** Empty if the booking has no entry. */
    Optional<String> tenantOf(UUID bookingId) {
        return entities
                .createQuery(
                        "select e.tenantId from LedgerEntry e where e.bookingId = :booking and e.tenantId is not null",
                        String.class)
                .setParameter("booking", bookingId)
                .getResultList()
                .stream()
                .findFirst();
    }

    void markCancelled(UUID bookingId) {
        entities.createNativeQuery("insert into ledger.cancelled_bookings values (?1) on conflict do nothing")
                .setParameter(1, bookingId)
                .executeUpdate();
    }

    /** Does nothing if a later event of the payment has come. */
    void reserve(RefundsReserved event) {
        entities.createNativeQuery(RESERVE)
                .setParameter(1, event.paymentId())
                .setParameter(2, event.bookingId())
                .setParameter(3, event.amount().minor())
                .setParameter(4, event.sequence())
                .executeUpdate();
    }

    List<Account> accounts() {
        return rows(entities.createNativeQuery(ACCOUNTS))
                .map(row -> new Account((String) row[0], (String) row[1]))
                .toList();
    }

    List<Earnings> earnings(Account account) {
        return rows(entities.createNativeQuery(EARNINGS)
                        .setParameter(1, account.tenantId())
                        .setParameter(2, account.currency()))
                .map(row -> new Earnings((Long) row[0], (Boolean) row[1], (Long) row[2]))
                .toList();
    }

    /** What the tenant has been paid beyond what it is owed, as of the last {@link #updateDebt}. */
    long debt(Account account) {
        List<?> found = entities.createNativeQuery(
                        "select amount from ledger.debts where tenant_id = ?1 and currency = ?2")
                .setParameter(1, account.tenantId())
                .setParameter(2, account.currency())
                .getResultList();
        return found.isEmpty() ? 0 : (Long) found.get(0);
    }

    void updateDebt(Account account) {
        entities.createNativeQuery(UPDATE_DEBT)
                .setParameter(1, account.tenantId())
                .setParameter(2, account.currency())
                .executeUpdate();
    }

    @Transactional
    LedgerEntry.View entry(UUID id) {
        return entities.find(LedgerEntry.class, id).view();
    }

    /** Those that are neither completed nor withdrawn, oldest first. */
    List<Payout> openPayouts(String tenantId) {
        List<?> found = entities.createNativeQuery(
                        "select * from ledger.payouts where tenant_id = ?1 and state in ('PREPARED', 'UNCOVERED') order by seq",
                        Payout.class)
                .setParameter(1, tenantId)
                .getResultList();
        return found.stream().map(Payout.class::cast).toList();
    }

    /** Locks its tenant before it is read. */
    Optional<Payout> lockPayout(UUID id) {
        entities.createQuery("select p.tenantId from Payout p where p.id = :id", String.class)
                .setParameter("id", id)
                .getResultList()
                .forEach(this::lock);
        return Optional.ofNullable(entities.find(Payout.class, id));
    }

    static Stream<Object[]> rows(jakarta.persistence.Query query) {
        List<?> rows = query.getResultList();
        return rows.stream().map(Object[].class::cast);
    }
}
