package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.http.Problem;
import no.hendelse.platform.Logbook;
import no.hendelse.platform.Restores;
import org.jspecify.annotations.Nullable;

/** The rules for payouts. What has been prepared is no longer owed, so preparing again pays nobody twice. */
@ApplicationScoped
class Payouts {
    @Inject
    Books books;

    @Inject
    Restores restores;

    @Inject
    Event<PayoutCompleted> completed;

    @Transactional
    List<Account> accounts() {
        return books.accounts();
    }

    /**
     * A tenant that owes us gets nothing until that is made up. Nor does one with an uncovered payout, since someone may
     * have paid that at the bank: it takes all that the tenant is owed, until an operator says. Nobody gets anything
     * while a restore may have lost a payout.
     */
    @Transactional
    void prepare(Account account) {
        if (restores.uncomparedSince().isPresent()) {
            return;
        }
        books.lock(account.tenantId());
        long spare = cover(account, books.openPayouts(account.tenantId()));
        if (spare > 0) {
            Payout payout = new Payout(account.tenantId(), new Money(spare, account.currency()));
            books.add(payout);
            if (Environment.current() == Environment.SANDBOX) {
                payout.confirm("sandbox-" + payout.view().id(), false).ifPresent(this::book);
            }
        }
    }

    /** Draws the consequences of a new entry for the tenants whose payable it moves. */
    void booked(LedgerEntry entry) {
        entry.payables().forEach((account, rise) -> {
            review(account.tenantId(), entry.bookingId(), rise > 0);
            if (rise < 0 || books.debt(account) > 0) {
                books.updateDebt(account);
            }
        });
    }

    /**
     * Marks the tenant's open payouts as covered or not, in the transaction that has changed what it is owed.
     *
     * @param bookingId the booking that the change is about, if any
     * @param onlyRose whether that has only risen, so that a payout which was covered still is
     */
    void review(String tenantId, @Nullable UUID bookingId, boolean onlyRose) {
        books.lock(tenantId);
        if (bookingId != null) {
            books.updateWithholding(tenantId, bookingId);
        }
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
    Payout.View confirm(UUID id, String bankReference, boolean alreadyPaid, Set<String> behind, Logbook log) {
        Payout payout = lock(id);
        if (payout.isPrepared() && !alreadyPaid) {
            if (restores.uncomparedSince().isPresent()) {
                throw Problem.conflict(
                        "The payout is held, since the database has been restored and the bank may have paid it before."
                                + " Compare the books with the bank first, or give \"alreadyPaid\": true if the bank has paid it");
            }
            if (behind.contains(payout.account().tenantId())) {
                throw Problem.conflict(
                        "The payout may be uncovered, since ledger has not handled all the tenant's events."
                                + " Settle those first, or give \"alreadyPaid\": true if the bank has paid it");
            }
        }
        payout.confirm(bankReference, alreadyPaid).ifPresent(event -> {
            booked(book(event));
            log.add("Confirmed " + payout.describe() + ", with the bank's reference " + bankReference, id.toString());
        });
        return payout.view();
    }

    @Transactional
    Payout.View withdraw(UUID id, String reason, Logbook log) {
        Payout payout = lock(id);
        if (payout.withdraw(reason)) {
            review(payout.account().tenantId(), null, false);
            log.add("Withdrew " + payout.describe(), id.toString());
        }
        return payout.view();
    }

    /** An operator has compared the books with the bank. Returns false if no payout waited for that. */
    @Transactional
    boolean resumeAfterRestore(Logbook log) {
        boolean waited = restores.markCompared();
        if (waited) {
            log.add("Compared the books with the bank after a restore or a failover, so payouts go on");
        }
        return waited;
    }

    private Payout lock(UUID id) {
        return books.lockPayout(id)
                .orElseThrow(() -> Problem.notFound("There is no payout " + id + " in "
                        + Environment.current().id()));
    }

    private LedgerEntry book(PayoutCompleted event) {
        LedgerEntry entry = LedgerEntry.of(event);
        books.add(entry);
        completed.fire(event);
        return entry;
    }
}
