package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.http.Problem;

/** The rules for payouts. What has been prepared is no longer owed, so preparing again pays nobody twice. */
@ApplicationScoped
class Payouts {
    @Inject
    Books books;

    @Inject
    Event<PayoutCompleted> completed;

    @Transactional
    List<Account> accounts() {
        return books.accounts();
    }

    /**
     * A tenant that owes us gets nothing until that is made up. Nor does one with an uncovered payout, since someone may
     * have paid that at the bank: it takes all that the tenant is owed, until an operator says.
     */
    @Transactional
    void prepare(Account account) {
        books.lock(account.tenantId());
        long spare = cover(account, books.openPayouts(account.tenantId()));
        if (spare > 0) {
            Payout payout = new Payout(account.tenantId(), new Money(spare, account.currency()));
            books.add(payout);
            if (Environment.current() == Environment.SANDBOX) {
                confirm(payout, "sandbox-" + payout.view().id(), false);
            }
        }
    }

    /**
     * Marks the tenant's open payouts as covered or not, in the transaction that has changed what it is owed.
     *
     * @param onlyRose whether that has only risen, so that a payout which was covered still is
     */
    void review(String tenantId, boolean onlyRose) {
        books.lock(tenantId);
        List<Payout> open = books.openPayouts(tenantId);
        open.stream()
                .filter(payout -> !onlyRose || payout.isUncovered())
                .map(Payout::account)
                .distinct()
                .forEach(account -> cover(account, open));
    }

    /** The oldest is covered first. Returns what is owed beyond them all, which is negative if one is uncovered. */
    private long cover(Account account, List<Payout> open) {
        long spare = books.earnings(account).stream().mapToLong(Earnings::owed).sum();
        for (Payout payout : open) {
            if (payout.account().equals(account)) {
                spare -= payout.amount();
                payout.setCovered(spare >= 0);
            }
        }
        return spare;
    }

    /** @param behind the tenants that have events which the ledger has not handled */
    @Transactional
    Payout.View confirm(UUID id, String bankReference, boolean alreadyPaid, Set<String> behind) {
        return change(id, payout -> {
            if (payout.isPrepared()
                    && !alreadyPaid
                    && behind.contains(payout.account().tenantId())) {
                throw Problem.conflict(
                        "The payout may be uncovered, since ledger has not handled all the tenant's events."
                                + " Settle those first, or give \"alreadyPaid\": true if the bank has paid it");
            }
            confirm(payout, bankReference, alreadyPaid);
        });
    }

    @Transactional
    Payout.View withdraw(UUID id, String reason) {
        return change(id, payout -> payout.withdraw(reason));
    }

    private Payout.View change(UUID id, Consumer<Payout> change) {
        Payout payout = books.lockPayout(id)
                .orElseThrow(() -> Problem.notFound("There is no payout " + id + " in "
                        + Environment.current().id()));
        change.accept(payout);
        review(payout.account().tenantId(), false);
        return payout.view();
    }

    private void confirm(Payout payout, String bankReference, boolean alreadyPaid) {
        payout.confirm(bankReference, alreadyPaid).ifPresent(event -> {
            books.add(LedgerEntry.of(event));
            completed.fire(event);
        });
    }
}
