package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import no.hendelse.catalog.Money;
import no.hendelse.http.Problem;
import no.hendelse.platform.Logbook;
import org.jspecify.annotations.Nullable;

/** Books what operators put right by hand, in the caller's transaction. */
@ApplicationScoped
class Corrections {

    @Inject
    Books books;

    @Inject
    Payouts payouts;

    void book(UUID id, Correction correction, Logbook log) {
        LedgerEntry entry = LedgerEntry.of(id, correction);
        List<String> known = books.accounts().stream().map(Account::tenantId).toList();
        entry.payables().keySet().forEach(account -> check(account.tenantId(), correction.bookingId(), known));
        books.add(entry);
        StatementLine.of(entry).forEach(books::add);
        payouts.booked(entry);
        log.add("Booked the correction " + id + ": " + correction.describe());
    }

    /** A tenant that the ledger has never heard of passes, since a restore may have lost all its entries. */
    private void check(String tenantId, @Nullable UUID bookingId, List<String> known) {
        if (!known.contains(tenantId)) {
            known.stream().filter(tenantId::equalsIgnoreCase).findFirst().ifPresent(meant -> {
                throw Problem.badRequest("lines has the tenant " + tenantId + ", which is spelt " + meant);
            });
        }
        if (bookingId != null) {
            books.tenantOf(bookingId).filter(owner -> !owner.equals(tenantId)).ifPresent(owner -> {
                throw Problem.badRequest("bookingId is a booking of " + owner + ", and not of " + tenantId);
            });
        }
    }

    /** Ends a tenant's debt, with money from the bank or as a loss. It refuses if the debt is no longer that amount. */
    void endDebt(String tenantId, Money debt, String debited, String reason) {
        books.lock(tenantId);
        if (books.debt(new Account(tenantId, debt.currency())) != debt.minor()) {
            throw Problem.conflict("The debt has changed since the preview");
        }
        book(UUID.randomUUID(), Correction.of(reason, debt, debited, AccountNames.payable(tenantId)), Logbook.NONE);
    }
}
