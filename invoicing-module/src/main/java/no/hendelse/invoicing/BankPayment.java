package no.hendelse.invoicing;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;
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
        SUSPECTED_DUPLICATE(
                "An earlier file had a payment with the same account, KID, amount and day, so this one may be a copy"),
        UNKNOWN_ACCOUNT("No seller has that account"),
        REVERSAL("The bank has reversed an earlier payment"),
        DEBIT("The money went out of the account"),
        OTHER_CURRENCY("Invoices are in NOK"),
        UNKNOWN_KID("No invoice to that account has such a KID"),
        OVERPAYMENT("That is more than was due");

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

    /** How much of the amount counts on the invoice. */
    private long booked;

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
            long booked,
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
        this.amount = transfer.amount().minor();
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

    /** Returns how much counts on the invoice. */
    long bookOn(Invoice invoice) {
        end(State.BOOKED);
        tenantId = invoice.tenantId();
        invoiceId = invoice.id();
        booked = shareOf(amount, invoice.due(), invoice.paid());
        return booked;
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
                booked,
                createdAt());
    }
}
