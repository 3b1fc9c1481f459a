package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings.Remedy;
import no.hendelse.bus.operations.Warnings.Warning;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.Money;
import no.hendelse.invoicing.BankPayment.Doubt;
import no.hendelse.platform.WarningQueries;

/** Tells operators of money in sellers' accounts that needs a person's decision. */
@ApplicationScoped
class BankWarnings implements WarningKinds {
    private static final String WAITING = """
            select coalesce(p.invoice_id::text, p.tenant_id, p.account) as search, p.created_at as since, p.id, p.tenant_id, p.account, p.kid, p.amount,
                   p.currency, p.day, p.bank_reference, p.doubt, coalesce(i.number, 0) as number,
                   coalesce(i.amount - i.credited - i.paid, 0) as due, coalesce(i.paid, 0) as paid
            from invoicing.payments p left join invoicing.invoices i on i.id = p.invoice_id where p.state = 'WAITING'""";

    private static final String OWED = """
            select id::text as search, balance_at as since, tenant_id, number, buyer::json ->> 'name' as buyer, paid + credited - amount as owed
            from invoicing.invoices where paid + credited > amount""";

    @Inject
    WarningQueries queries;

    @Inject
    BankPayments payments;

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
        List<Remedy> remedies = new ArrayList<>();
        if (amount.currency().equals(Billing.CURRENCY) && doubt != Doubt.UNKNOWN_ACCOUNT) {
            bookOnOwnInvoice(row, id, amount).ifPresent(remedies::add);
            remedies.add(new Remedy(
                    "choose-" + id,
                    "Choose an invoice",
                    "book the " + payment + " on the invoice that you name. "
                            + (amount.minor() < 0
                                    ? "It takes back no more than has been paid on that invoice"
                                    : "What is more than is due on that invoice is for the seller to pay back"),
                    "The invoice's number or KID",
                    typed -> payments.bookOnTyped(id, typed)));
        }
        remedies.add(new Remedy(
                "dismiss-" + id,
                "Dismiss",
                "count the " + payment + " on no invoice, as a copy or as money that the seller has dealt with",
                reason -> payments.dismiss(id)));
        return row.warning(
                "The " + payment + " is not booked. " + doubt.words + ". It has "
                        + (row.text("kid").isEmpty() ? "no KID" : "the KID " + row.text("kid"))
                        + (row.number("number") == 0
                                ? ""
                                : " of invoice " + row.number("number") + ", on which "
                                        + Invoice.kroner(Math.max(0, row.number("due"))) + " is due")
                        + part(", and the bank's reference ", row.text("bank_reference")) + ".",
                remedies);
    }

    /** Empty unless an invoice has the payment's KID, and can take some of the payment. */
    private Optional<Remedy> bookOnOwnInvoice(WarningQueries.Row row, UUID id, Money amount) {
        long share = BankPayment.shareOf(amount.minor(), row.number("due"), row.number("paid"));
        if (share == 0) {
            return Optional.empty();
        }
        String invoice = "invoice " + row.number("number") + " of " + row.text("tenant_id");
        String what = share < 0
                ? "take " + Invoice.kroner(-share) + " off what is paid on " + invoice
                : "count " + Invoice.kroner(share) + " as paid on " + invoice
                        + (share == amount.minor()
                                ? ""
                                : ". The other " + Invoice.kroner(amount.minor() - share)
                                        + " is for the seller to pay back");
        return Optional.of(new Remedy(
                "book-" + id + "-" + share, "Book it", what, reason -> payments.bookOnOwnInvoice(id, share)));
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
                        "It is paid back",
                        "record that " + row.text("tenant_id") + " has paid " + debt
                                + ". Dismiss that payment if it comes in a bank file later",
                        "The bank's reference",
                        reference -> payments.recordRepayment(id, owed, reference)));
    }

    private static String part(String before, String value) {
        return value.isEmpty() ? "" : before + value;
    }
}
