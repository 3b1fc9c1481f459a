package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.UUID;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.http.Problem;

/** Works out what tenants are owed. What has been prepared is no longer owed, so doing it again pays nobody twice. */
@ApplicationScoped
class Payouts {
    private static final String ACCOUNTS = "select distinct tenant_id, currency from ledger.entries order by 1, 2";

    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('payout ' || ?1 || ?2))";

    /** One statement, so that a payout which is being confirmed counts once. */
    private static final String OWED = """
            select (select coalesce(sum(l.credit - l.debit), 0)
                    from ledger.entries e join ledger.lines l on l.entry_id = e.id and l.account = 'payable:' || e.tenant_id
                    where e.tenant_id = ?1 and e.currency = ?2
                      and not exists (select from ledger.cancelled_bookings c where c.booking_id = e.booking_id))::bigint
                 - (select coalesce(sum(amount), 0) from ledger.payouts
                    where tenant_id = ?1 and currency = ?2 and completed_at is null)::bigint""";

    @Inject
    EntityManager entities;

    @Inject
    Ledger ledger;

    @Inject
    Event<PayoutCompleted> completed;

    record Account(String tenantId, String currency) {}

    @Transactional
    List<Account> accounts() {
        List<?> rows = entities.createNativeQuery(ACCOUNTS).getResultList();
        return rows.stream()
                .map(Object[].class::cast)
                .map(row -> new Account((String) row[0], (String) row[1]))
                .toList();
    }

    /** A tenant that owes us, after a refund of money that it has been paid, gets nothing until that is made up. */
    @Transactional
    void prepare(Account account) {
        statement(LOCK, account).getResultList();
        long owed = (Long) statement(OWED, account).getSingleResult();
        if (owed > 0) {
            Payout payout = new Payout(account.tenantId(), new Money(owed, account.currency()));
            entities.persist(payout);
            if (Environment.current() == Environment.SANDBOX) {
                confirm(payout, "sandbox-" + payout.view().id());
            }
        }
    }

    @Transactional
    Payout.View confirm(UUID id, String bankReference) {
        Payout payout = entities.find(Payout.class, id, LockModeType.PESSIMISTIC_WRITE);
        if (payout == null) {
            throw Problem.notFound(
                    "There is no payout " + id + " in " + Environment.current().id());
        }
        confirm(payout, bankReference);
        return payout.view();
    }

    private void confirm(Payout payout, String bankReference) {
        payout.confirm(bankReference).ifPresent(event -> {
            ledger.post(LedgerEntry.of(event));
            completed.fire(event);
        });
    }

    private jakarta.persistence.Query statement(String sql, Account account) {
        return entities.createNativeQuery(sql)
                .setParameter(1, account.tenantId())
                .setParameter(2, account.currency());
    }
}
