package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.Logbook;
import no.hendelse.platform.Restores;
import no.hendelse.platform.WarningQueries;

/** Tells operators of payouts that must not be paid, of tenants that got none, and of tenants that owe us money. */
@ApplicationScoped
class PayoutWarnings implements Warnings, WarningKinds {

    private static final String UNCOVERED = """
            select tenant_id as search, coalesce(uncovered_at, created_at) as since, id, amount, currency
            from ledger.payouts where state = 'UNCOVERED'""";

    private static final String LEFT_OUT = "select tenant_id as search, at as since from ledger.left_out";

    private static final String DEBTS = "select tenant_id as search, since, amount, currency from ledger.debts";

    @Inject
    EntityManager entities;

    @Inject
    WarningQueries queries;

    @Inject
    Payouts payouts;

    @Inject
    Corrections corrections;

    @Inject
    CloseRequests requests;

    @Inject
    Restores restores;

    /** Replaces those of the close before. */
    @Transactional
    void noteLeftOut(Set<String> tenants) {
        entities.createNativeQuery("delete from ledger.left_out").executeUpdate();
        entities.createNativeQuery(
                        "insert into ledger.left_out select json_array_elements_text(?1::json) on conflict do nothing")
                .setParameter(1, Json.MAPPER.writeValueAsString(tenants))
                .executeUpdate();
    }

    @Override
    public List<Warning> current() {
        return restores.uncomparedSince().map(this::restored).stream().toList();
    }

    @Override
    public List<Kind> kinds() {
        return List.of(
                queries.kind("uncovered", "Payouts that are uncovered", UNCOVERED, this::uncovered),
                queries.kind("left-out", "Tenants that the last close left out", LEFT_OUT, this::leftOut),
                queries.kind("in-debt", "Tenants that are in debt", DEBTS, this::inDebt));
    }

    private Warning restored(Instant since) {
        return new Warning(
                "The database has been restored or has failed over, so the books may lack payouts and refunds that the bank has made."
                        + " Pay no payout, and none is prepared, until you have compared the books with the bank and booked what they lack."
                        + " Invoices wait too, since their numbers may have been used.",
                null,
                since,
                List.of(new Remedy(
                        "compared",
                        "I have compared them",
                        "let payouts and invoices go on, with the books as they are now. What they lack will be paid again",
                        reason -> payouts.resumeAfterRestore(Logbook.NONE))));
    }

    private Warning uncovered(WarningQueries.Row row) {
        UUID id = UUID.fromString(row.text("id"));
        String payout = "payout " + id + " of " + amount(row) + " to " + row.text("search");
        return row.warning(
                "The " + payout
                        + " is uncovered: money has gone back since, so do not pay it. Until you have said whether the bank"
                        + " has paid it, the tenant gets no new payout in " + row.text("currency") + ".",
                new Remedy(
                        "withdraw-" + id,
                        "Withdraw",
                        "withdraw the " + payout + ", as one that the bank has not paid",
                        reason -> payouts.withdraw(id, reason, Logbook.NONE)),
                new Remedy(
                        "paid-" + id,
                        "The bank has paid it",
                        "book the " + payout + " as paid, and take what was too much from later payouts",
                        "The bank's reference",
                        reference -> payouts.confirm(id, reference, true, Set.of(), Logbook.NONE)));
    }

    private Warning leftOut(WarningQueries.Row row) {
        LocalDate day = BooksZone.dayOf(Instant.now()).minusDays(1);
        return row.warning(
                "The last close prepared no payout for " + row.text("search")
                        + ", because ledger had not handled all its events. Settle those, and close the day again.",
                new Remedy(
                        "close-again",
                        "Close again",
                        "close " + day + " again, which prepares what any tenant is owed",
                        reason -> requests.close(day)));
    }

    private Warning inDebt(WarningQueries.Row row) {
        String tenant = row.text("search");
        Money debt = amount(row);
        return row.warning(
                "The tenant " + tenant + " owes " + debt
                        + ", since it has been paid more than its sales come to. Its next sales make that up, unless it pays or you write the debt off."
                        + " After a restore, first give it the sales that were lost, from suspense or from the unmatched money.",
                new Remedy(
                        "repaid-" + debt.currency(),
                        "It has paid",
                        "book " + debt + " as paid by " + tenant + " to the bank account",
                        "The bank's reference",
                        reference -> corrections.endDebt(
                                tenant, debt, AccountNames.BANK, "Debt paid, with the bank's reference " + reference)),
                new Remedy(
                        "write-off-" + debt.currency(),
                        "Write it off",
                        "book the " + debt + " that " + tenant
                                + " owes as a loss. If lost sales of its own are given to it afterwards, it is paid for those again",
                        reason -> corrections.endDebt(tenant, debt, AccountNames.LOSSES, reason)));
    }

    private static Money amount(WarningQueries.Row row) {
        return new Money(row.number("amount"), row.text("currency"));
    }
}
