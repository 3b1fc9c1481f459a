package no.hendelse.invoicing;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.CheckDigits;
import no.hendelse.catalog.Money;
import no.hendelse.http.Problem;
import no.hendelse.invoicing.BankPayment.Doubt;
import no.hendelse.platform.BooksZone;

/** Matches the bank's payments with invoices, and carries out what a person decides about the doubtful ones. */
@ApplicationScoped
class BankPayments {
    /** One file or decision at a time. Two files could otherwise miss that one repeats the other, or deadlock on their invoices. */
    private static final String LOCK = "select pg_advisory_xact_lock(hashtext('bank files'))::text";

    private static final String EARLIER = """
            select 1 from invoicing.payments
            where account = ?1 and day = ?2::date and kid = ?3 and stated = ?4 and currency = ?5 and file_id <> ?6 limit 1""";

    private static final String OWNERS = "select tenant_id from invoicing.accounts where account = ?1";

    @Inject
    EntityManager entities;

    @Inject
    Statements sql;

    @Inject
    Invoices invoices;

    /** How many of a file's payments went each way, and the file's sum in each currency. */
    record Result(int matched, int unmatched, int duplicates, Map<String, Long> totals) {}

    @Transactional
    Result receive(BankFile file) {
        sql.texts(LOCK);
        UUID fileId = file.digest();
        int all = file.transfers().size();
        if (sql.update("insert into invoicing.bank_files (id) values (?1) on conflict do nothing", fileId) == 0) {
            return new Result(0, 0, all, file.totals());
        }
        Map<String, List<String>> owners = new HashMap<>();
        List<Doubt> doubts = new ArrayList<>();
        for (Transfer transfer : file.transfers()) {
            receive(transfer, fileId, owners.computeIfAbsent(transfer.account(), account -> sql.texts(OWNERS, account)))
                    .ifPresent(doubts::add);
            // Or each flush would look through all the earlier payments.
            entities.flush();
            entities.clear();
        }
        int duplicates = Collections.frequency(doubts, Doubt.SUSPECTED_DUPLICATE);
        return new Result(all - doubts.size(), doubts.size() - duplicates, duplicates, file.totals());
    }

    private Optional<Doubt> receive(Transfer transfer, UUID fileId, List<String> owners) {
        Optional<Invoice> invoice =
                invoices.withKid(transfer.account(), transfer.kid()).map(invoices::lock);
        Optional<Doubt> doubt = transfer.mark() == Transfer.Mark.REPEAT || repeatsAnEarlierFile(transfer, fileId)
                ? Optional.of(Doubt.SUSPECTED_DUPLICATE)
                : owners.isEmpty() ? Optional.of(Doubt.UNKNOWN_ACCOUNT) : doubtAbout(transfer, invoice);
        BankPayment payment = new BankPayment(
                transfer,
                fileId,
                invoice.map(Invoice::tenantId).orElse(owners.size() == 1 ? owners.get(0) : null),
                invoice.map(Invoice::id).orElse(null),
                doubt.orElse(null));
        if (doubt.isEmpty()) {
            book(payment, invoice.orElseThrow());
        } else {
            payment.mention(invoices.withNumberOrKid(transfer.account(), transfer.numbers()));
        }
        entities.persist(payment);
        return doubt;
    }

    /** No id of a bank's is safe: a reference can be missing or repeated, and a file that is ordered again gets a new id. */
    private boolean repeatsAnEarlierFile(Transfer transfer, UUID fileId) {
        Money amount = transfer.amount();
        return !sql.texts(
                        EARLIER,
                        transfer.account(),
                        transfer.day().toString(),
                        transfer.kid(),
                        amount.minor(),
                        amount.currency(),
                        fileId)
                .isEmpty();
    }

    private static Optional<Doubt> doubtAbout(Transfer transfer, Optional<Invoice> invoice) {
        Money amount = transfer.amount();
        boolean isReversal = transfer.mark() == Transfer.Mark.REVERSAL;
        if (isReversal || amount.minor() < 0) {
            return Optional.of(isReversal ? Doubt.REVERSAL : Doubt.DEBIT);
        }
        if (!amount.currency().equals(Billing.CURRENCY)) {
            return Optional.of(Doubt.OTHER_CURRENCY);
        }
        if (invoice.isEmpty()) {
            return Optional.of(Doubt.UNKNOWN_KID);
        }
        return amount.minor() > invoice.get().due() ? Optional.of(Doubt.OVERPAYMENT) : Optional.empty();
    }

    /** Returns how much of the payment the invoice has taken. */
    private long book(BankPayment payment, Invoice invoice) {
        long share = BankPayment.shareOf(payment.view().amount(), invoice.due(), invoice.paid());
        payment.bookOn(invoice, share).ifPresent(entities::persist);
        invoices.add(invoice, share, 0);
        return share;
    }

    /** Books a waiting payment on an invoice, if the invoice takes as much of it as the operator was shown. */
    void bookOn(UUID id, UUID invoiceId, long shownShare) {
        if (book(lock(id), invoices.lock(invoiceId)) != shownShare) {
            throw Problem.conflict("What is due on the invoice has changed since the preview");
        }
    }

    /** Books a waiting payment on the invoice whose number or KID an operator has typed. */
    void bookOnTyped(UUID id, String typed) {
        BankPayment payment = lock(id);
        BankPayment.View view = payment.view();
        List<UUID> found = invoices.withNumberOrKid(
                view.account(), List.of(CheckDigits.ungrouped(typed).replaceFirst("^0+", "")));
        if (found.size() != 1) {
            throw Problem.badRequest(
                    found.isEmpty()
                            ? "No invoice to the account " + view.account() + " has the number or KID '" + typed + "'"
                            : "Several sellers have an invoice " + typed + " to that account. Type the invoice's KID");
        }
        Invoice invoice = invoices.lock(found.get(0));
        if (book(payment, invoice) == 0) {
            throw Problem.conflict(
                    "Invoice " + invoice.number() + " has nothing " + (view.amount() > 0 ? "due" : "paid"));
        }
    }

    void dismiss(UUID id) {
        lock(id).dismiss();
    }

    /** Records that the seller has paid back what the buyer had paid for credited bookings. */
    void recordRepayment(UUID invoiceId, long amount, String reference) {
        sql.texts(LOCK);
        Invoice invoice = invoices.lock(invoiceId);
        if (invoice.due() != -amount) {
            throw Problem.conflict("What the seller owes has changed since the preview");
        }
        Transfer repayment = new Transfer(
                invoice.account(),
                Invoice.kroner(-amount),
                BooksZone.dayOf(Instant.now()),
                "",
                reference,
                "",
                Transfer.Mark.NONE);
        BankPayment payment = new BankPayment(repayment, null, null, null, null);
        book(payment, invoice);
        entities.persist(payment);
    }

    private BankPayment lock(UUID id) {
        sql.texts(LOCK);
        return requireNonNull(entities.find(BankPayment.class, id, LockModeType.PESSIMISTIC_WRITE));
    }
}
