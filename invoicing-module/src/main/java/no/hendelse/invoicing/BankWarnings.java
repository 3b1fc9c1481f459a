package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings.Remedy;
import no.hendelse.bus.operations.Warnings.Warning;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.invoicing.BankPayment.Doubt;
import no.hendelse.platform.WarningQueries;

/** Tells operators of money in sellers' accounts that needs a person's decision. */
@ApplicationScoped
class BankWarnings implements WarningKinds {
    private static final String WAITING = """
            select coalesce(invoice_id::text, tenant_id, account) as search, created_at as since, id, tenant_id, account, kid, amount, currency, day,
                   bank_reference, doubt, invoice_id, array_remove(mentioned::uuid[] || invoice_id, null)::text as named
            from invoicing.payments where state = 'WAITING'""";

    /** Another waiting payment that undoes this one, such as the reversal of a double payment. */
    private static final String OPPOSITE = """
            select id::text from invoicing.payments
            where state = 'WAITING' and invoice_id = ?1 and amount = -?2::bigint and currency = ?3 order by seq limit 1""";

    private static final String OWED = """
            select id::text as search, balance_at as since, tenant_id, number, buyer::json ->> 'name' as buyer, paid + credited - amount as owed
            from invoicing.invoices where paid + credited > amount""";

    @Inject
    WarningQueries queries;

    @Inject
    BankPayments payments;

    @Inject
    Invoices invoices;

    @Inject
    Statements sql;

    @Override
    public List<Kind> kinds() {
        return List.of(
                queries.kind(
                        "bank-payments", "Payments in bank files that wait for a decision", WAITING, this::waiting),
                queries.kind("owed-to-buyers", "Invoices that were paid and then credited", OWED, this::owed));
    }

    private Warning waiting(WarningQueries.Row row) {
        UUID id = UUID.fromString(row.text("id"));
        Money amount = new Money(row.number("amount"), row.text("currency"));
        Doubt doubt = Doubt.valueOf(row.text("doubt"));
        String payment =
                "payment of " + amount.abs() + " on " + row.text("day") + (amount.minor() < 0 ? " from" : " to")
                        + " the account " + row.text("account") + part(" of ", row.text("tenant_id"));
        Optional<UUID> opposite = Input.uuid(row.text("invoice_id"))
                .flatMap(invoice -> sql.ids(OPPOSITE, invoice, amount.minor(), amount.currency()).stream()
                        .findFirst());
        boolean canBeBooked = amount.currency().equals(Billing.CURRENCY) && doubt != Doubt.UNKNOWN_ACCOUNT;
        List<Invoices.Candidate> candidates =
                canBeBooked ? invoices.candidates(row.text("named"), row.text("account"), amount.minor()) : List.of();
        List<Remedy> remedies = new ArrayList<>();
        opposite.ifPresent(other -> remedies.add(new Remedy(
                "cancel-out-" + id + "-" + other,
                "They cancel out",
                "dismiss both the " + payment + " and the one that went the other way. No invoice changes",
                reason -> List.of(id, other).forEach(payments::dismiss))));
        if (opposite.isEmpty()) {
            candidates.forEach(invoice -> bookOn(invoice, id, amount).ifPresent(remedies::add));
        }
        if (canBeBooked) {
            remedies.add(new Remedy(
                    "choose-" + id,
                    "Book by number",
                    "book the " + payment
                            + " on the invoice that you name. What that invoice cannot take goes on waiting",
                    "The invoice's number or KID",
                    typed -> payments.bookOnTyped(id, typed)));
        }
        remedies.add(new Remedy(
                "dismiss-" + id,
                "Dismiss",
                "count the " + payment
                        + " on no invoice, as a copy or as money that the seller has dealt with or paid back",
                reason -> payments.dismiss(id)));
        String own = candidates.stream()
                .filter(invoice -> invoice.id().toString().equals(row.text("invoice_id")))
                .map(invoice -> " It is for invoice " + invoice.number() + " to " + invoice.buyer() + ", on which "
                        + Invoice.kroner(Math.max(0, invoice.due())) + " is due.")
                .collect(Collectors.joining());
        return row.warning(
                "The " + payment + " is not booked. " + doubt.words + ". It has "
                        + (row.text("kid").isEmpty() ? "no single KID" : "the KID " + row.text("kid"))
                        + part(", and the bank's reference ", row.text("bank_reference")) + "." + own
                        + (opposite.isPresent() ? " A payment of the same amount the other way waits too." : ""),
                remedies);
    }

    /** Empty if the invoice can take none of the payment. */
    private Optional<Remedy> bookOn(Invoices.Candidate invoice, UUID id, Money amount) {
        long share = BankPayment.shareOf(amount.minor(), invoice.due(), invoice.paid());
        if (share == 0) {
            return Optional.empty();
        }
        String named = "invoice " + invoice.number() + " of " + invoice.tenantId() + " to " + invoice.buyer();
        String what = (share < 0
                        ? "take " + Invoice.kroner(-share) + " off what is paid on "
                        : "count " + Invoice.kroner(share) + " as paid on ")
                + named + ", which leaves " + Invoice.kroner(Math.max(0, invoice.due() - share)) + " due"
                + (share == amount.minor()
                        ? ""
                        : ". The other " + Invoice.kroner(Math.abs(amount.minor() - share)) + " goes on waiting");
        return Optional.of(new Remedy(
                "book-" + id + "-" + invoice.id(),
                "Book on invoice " + invoice.number(),
                what,
                reason -> payments.bookOn(id, invoice.id(), share)));
    }

    private Warning owed(WarningQueries.Row row) {
        UUID id = UUID.fromString(row.text("search"));
        long owed = row.number("owed");
        String debt = Invoice.kroner(owed) + " to " + row.text("buyer");
        return row.warning(
                "The seller " + row.text("tenant_id") + " owes " + debt + ", who has paid invoice "
                        + row.number("number")
                        + " for bookings that are cancelled. The seller pays that back from its own bank.",
                new Remedy(
                        "repaid-" + id + "-" + owed,
                        "Record the repayment",
                        "record that " + row.text("tenant_id") + " has paid " + debt
                                + ". Dismiss that payment if it comes in a bank file later",
                        "The bank's reference",
                        reference -> payments.recordRepayment(id, owed, reference)));
    }

    private static String part(String before, String value) {
        return value.isEmpty() ? "" : before + value;
    }
}
