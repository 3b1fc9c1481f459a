package no.hendelse.invoicing;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;
import no.hendelse.platform.Listings;
import org.jspecify.annotations.Nullable;

/** Money into or out of a seller's account, and the invoice that it counts on. */
@Entity
@Table(schema = "invoicing", name = "payments")
public class BankPayment extends Listed {
    enum State {
        BOOKED,
        /** For a person to decide. */
        WAITING,
        DISMISSED
    }

    /** Why a payment is not booked at once, in words that end a sentence about it. */
    enum Doubt {
        SUSPECTED_DUPLICATE("An earlier payment had the same account, KID, amount and day, so this one may be a copy"),
        UNKNOWN_ACCOUNT("No seller has that account"),
        REVERSAL("The bank has reversed an earlier payment"),
        DEBIT("The money went out of the account"),
        OTHER_CURRENCY("Invoices are in NOK"),
        UNKNOWN_KID("It matches no invoice to that account"),
        OVERPAYMENT("That is more than was due"),
        REMAINDER("It is what is left of a payment that an invoice has taken a part of");

        final String words;

        Doubt(String words) {
            this.words = words;
        }
    }

    @Id
    private UUID id;

    @Column(name = "file_id")
    private @Nullable UUID fileId;

    @Column(name = "tenant_id")
    private @Nullable String tenantId;

    private String account;
    private String kid;

    /** What the bank's file has. The amount is less once the payment has been split. */
    private long stated;

    private long amount;
    private String currency;
    private LocalDate day;

    @Column(name = "bank_reference")
    private String bankReference;

    @Enumerated(EnumType.STRING)
    private State state = State.WAITING;

    @Enumerated(EnumType.STRING)
    private @Nullable Doubt doubt;

    @Column(name = "invoice_id")
    private @Nullable UUID invoiceId;

    /** The other invoices whose number or KID the payer has written, as an array's text. */
    private String mentioned = Listings.array(List.of());

    record View(
            UUID id,
            @Nullable String tenantId,
            String account,
            String kid,
            long amount,
            String currency,
            LocalDate day,
            String bankReference,
            String state,
            @Nullable String doubt,
            @Nullable UUID invoiceId,
            Instant createdAt) {}

    protected BankPayment() {}

    BankPayment(
            Transfer transfer,
            @Nullable UUID fileId,
            @Nullable String tenantId,
            @Nullable UUID invoiceId,
            @Nullable Doubt doubt) {
        this.id = UUID.randomUUID();
        this.fileId = fileId;
        this.tenantId = tenantId;
        this.account = transfer.account();
        this.kid = transfer.kid();
        this.stated = transfer.amount().minor();
        this.amount = stated;
        this.currency = transfer.amount().currency();
        this.day = transfer.day();
        this.bankReference = transfer.reference();
        this.invoiceId = invoiceId;
        this.doubt = doubt;
    }

    /** What an invoice can take of an amount: no more than is due, and no more back than is paid. */
    static long shareOf(long amount, long due, long paid) {
        return amount > 0 ? Math.max(0, Math.min(amount, due)) : Math.max(amount, -paid);
    }

    void mention(List<UUID> invoiceIds) {
        mentioned = Listings.array(invoiceIds);
    }

    /** Books the share, and returns the rest of the amount as a payment that waits, if there is a rest. */
    Optional<BankPayment> bookOn(Invoice invoice, long share) {
        end(State.BOOKED);
        tenantId = invoice.tenantId();
        invoiceId = invoice.id();
        if (share == amount) {
            return Optional.empty();
        }
        Transfer whole =
                new Transfer(account, new Money(stated, currency), day, kid, bankReference, "", Transfer.Mark.NONE);
        BankPayment rest = new BankPayment(whole, fileId, tenantId, invoiceId, Doubt.REMAINDER);
        rest.amount = amount - share;
        rest.mentioned = mentioned;
        amount = share;
        return Optional.of(rest);
    }

    void dismiss() {
        end(State.DISMISSED);
    }

    private void end(State outcome) {
        if (state != State.WAITING) {
            throw Problem.conflict("The payment has been " + Input.lowerCase(state) + " already");
        }
        state = outcome;
    }

    View view() {
        return new View(
                id,
                tenantId,
                account,
                kid,
                amount,
                currency,
                day,
                bankReference,
                Input.lowerCase(state),
                doubt == null ? null : Input.lowerCase(doubt),
                invoiceId,
                createdAt());
    }
}
