package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.catalog.RefundsReserved;
import no.hendelse.platform.Listings;
import no.hendelse.platform.Schema;

/** Where the ledger, its payouts and the statements are stored. Every method works in the caller's transaction. */
@ApplicationScoped
class Books {
    @Produces
    static final Schema SCHEMA = new Schema("ledger");

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('payout ' || ?1))";

    private static final String ACCOUNTS = """
            select distinct substr(account, length('payable:') + 1), currency from ledger.sums where account like 'payable:%' order by 1, 2""";

    /** What the tenant {@code ?1} is owed in the currency {@code ?2}, with its withheld bookings. */
    private static final String PAYABLE =
            "(select coalesce(sum(credit - debit), 0) from ledger.sums where account = 'payable:' || ?1 and currency = ?2)";

    private static final String UPDATE_DEBT = """
            with owing as (
                select -%s as amount
            ), ended as (
                delete from ledger.debts where tenant_id = ?1 and currency = ?2 and (select amount from owing) <= 0
            )
            insert into ledger.debts select ?1, ?2, amount from owing where amount > 0
            on conflict (tenant_id, currency) do update set amount = excluded.amount""".formatted(PAYABLE);

    private static final String LINES =
            "select entry_id::text, account, debit, credit from ledger.lines where entry_id = any (?1::uuid[])";

    private static final String RESERVE = """
            insert into ledger.reservations as known values (?1, ?2, ?3, ?4)
            on conflict (payment_id) do update set amount = excluded.amount, sequence = excluded.sequence
            where excluded.sequence > known.sequence""";

    private static final String IS_CANCELLED =
            "exists (select from ledger.cancelled_bookings c where c.booking_id = w.booking_id)";

    private static final String RESERVED =
            "(select coalesce(sum(amount), 0) from ledger.reservations r where r.booking_id = w.booking_id and amount > 0)";

    /** What the booking {@code w} has put on its tenant's payable, with a row for each currency. */
    private static final String NETS = """
            (select e.currency, sum(l.credit - l.debit) as net
             from ledger.entries e, lateral (select * from ledger.lines where entry_id = e.id and account = 'payable:' || w.tenant_id offset 0) l
             where e.booking_id = w.booking_id group by 1) nets""";

    private static final String UPDATE_WITHHOLDING = """
            with needed as (
                select * from (values (?1, ?2::uuid)) w (tenant_id, booking_id) where %s > 0 or %s and exists (select from %s where net > 0)
            ), ended as (
                delete from ledger.withheld_bookings where tenant_id = ?1 and booking_id = ?2::uuid and not exists (table needed)
            )
            insert into ledger.withheld_bookings table needed on conflict do nothing""".formatted(RESERVED, IS_CANCELLED, NETS);

    /** The bookings that are not withheld come as one row, with the payouts. */
    private static final String EARNINGS = """
            with withheld as materialized (
                select net, %s as cancelled, %s as reserved from ledger.withheld_bookings w, lateral %s where tenant_id = ?1 and currency = ?2
            )
            select net::bigint, cancelled, reserved::bigint from withheld
            union all
            select (%s - coalesce(sum(net), 0))::bigint, false, 0 from withheld""".formatted(IS_CANCELLED, RESERVED, NETS, PAYABLE);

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

    /**
     * Has {@link #earnings} look at the booking by itself, for as long as it has a refund on its way, or is cancelled and has
     * money left. The caller has the tenant's lock.
     */
    void updateWithholding(String tenantId, UUID bookingId) {
        entities.createNativeQuery(UPDATE_WITHHOLDING)
                .setParameter(1, tenantId)
                .setParameter(2, bookingId)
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

    /** Reads the lines of all the entries with one query. */
    List<LedgerEntry.View> views(List<LedgerEntry> entries) {
        Map<Object, List<Line.View>> lines = rows(entities.createNativeQuery(LINES)
                        .setParameter(
                                1,
                                Listings.array(
                                        entries.stream().map(LedgerEntry::id).toList())))
                .collect(Collectors.groupingBy(
                        row -> row[0],
                        Collectors.mapping(
                                row -> new Line.View((String) row[1], (Long) row[2], (Long) row[3]),
                                Collectors.toList())));
        return entries.stream()
                .map(entry -> entry.view(lines.getOrDefault(entry.id().toString(), List.of())))
                .toList();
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
