package no.hendelse.invoicing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Column;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.BookingSettled;
import no.hendelse.catalog.Buyer;
import no.hendelse.catalog.InvoiceIssued;
import no.hendelse.catalog.InvoiceOverdue;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.platform.BooksZone;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** An invoice or a credit note, with what has happened to it since it was issued. */
@Entity
@Table(schema = "invoicing", name = "invoices")
public class Invoice extends Listed {
    @Id
    private UUID id;

    @Column(name = "tenant_id")
    private String tenantId;

    private long number;

    /** For a credit note, the invoice that it corrects. */
    private @Nullable UUID credits;

    /** This field and the next two are JSON. */
    private String seller;

    private String buyer;

    @SuppressWarnings("UnusedVariable") // SellerCsv reads the column.
    private String subtotals;

    private String account;
    private @Nullable String kid;
    private long amount;

    @Column(name = "vat_amount")
    private long vatAmount;

    @Column(name = "issue_date")
    private LocalDate issueDate;

    @Column(name = "due_date")
    private @Nullable LocalDate dueDate;

    private long paid;
    private long credited;

    /** How often the invoice has become paid or unpaid. */
    private int settlements;

    /** When the last payment or credit note changed what is due. */
    @Column(name = "balance_at")
    private Instant balanceAt = Instant.now();

    @Column(name = "overdue_told")
    private boolean overdueTold;

    @Embedded
    private Transport transport = new Transport();

    record View(
            UUID id,
            String kind,
            long number,
            String tenantId,
            String buyerName,
            String buyerOrganisationNumber,
            @Nullable UUID credits,
            @Nullable String kid,
            String account,
            long amount,
            long vatAmount,
            long paid,
            long credited,
            String currency,
            LocalDate issueDate,
            @Nullable LocalDate dueDate,
            String state,
            String delivery,
            @Nullable String deliveryError,
            Instant createdAt) {}

    protected Invoice() {}

    Invoice(String tenantId, Document document) {
        this.id = UUID.randomUUID();
        this.tenantId = tenantId;
        this.number = document.number();
        this.seller = Json.MAPPER.writeValueAsString(document.seller());
        this.buyer = Json.MAPPER.writeValueAsString(document.buyer());
        this.subtotals = Json.MAPPER.writeValueAsString(document.bill().subtotals());
        this.account = document.seller().account();
        this.amount = document.bill().gross();
        this.vatAmount = document.bill().tax();
        this.issueDate = document.issueDate();
        if (document.purpose() instanceof Document.Demand demand) {
            this.kid = demand.kid();
            this.dueDate = demand.dueDate();
        } else if (document.purpose() instanceof Document.Correction correction) {
            this.credits = correction.invoiceId();
        }
    }

    static Money kroner(long minor) {
        return new Money(minor, Billing.CURRENCY);
    }

    InvoiceIssued issued(@Nullable Long creditedNumber, @Nullable String copyTo, URI copyUrl) {
        return new InvoiceIssued(
                id,
                tenantId,
                number,
                creditedNumber,
                buyer().name(),
                kroner(amount),
                kroner(vatAmount),
                kid,
                dueDate,
                copyTo,
                copyUrl.toString());
    }

    /** Empty if it has been told before, or is paid by now. */
    Optional<InvoiceOverdue> tellOverdue(@Nullable String copyTo) {
        if (overdueTold || due() <= 0) {
            return Optional.empty();
        }
        overdueTold = true;
        return Optional.of(new InvoiceOverdue(
                id, tenantId, number, buyer().name(), kroner(due()), requireNonNull(dueDate), copyTo));
    }

    /** Negative if the buyer has paid for bookings that have been credited since. */
    long due() {
        return amount - credited - paid;
    }

    /** An invoice that is credited whole is not paid, and has no booking left. */
    boolean isPaid() {
        return due() <= 0 && credited < amount;
    }

    /** Returns whether the invoice has become paid, or has ceased to be. */
    boolean add(long morePaid, long moreCredited) {
        boolean wasPaid = isPaid();
        paid += morePaid;
        credited += moreCredited;
        balanceAt = Instant.now();
        if (isPaid() == wasPaid) {
            return false;
        }
        settlements++;
        return true;
    }

    BookingSettled settled(UUID bookingId) {
        return new BookingSettled(bookingId, tenantId, id, isPaid(), settlements);
    }

    Document.Correction correction() {
        return new Document.Correction(id, number, issueDate);
    }

    UUID id() {
        return id;
    }

    /** The id of the invoice itself, or of the invoice that this credit note corrects. */
    UUID invoiceId() {
        return requireNonNullElse(credits, id);
    }

    String tenantId() {
        return tenantId;
    }

    long number() {
        return number;
    }

    long paid() {
        return paid;
    }

    String account() {
        return account;
    }

    String kind() {
        return credits == null ? "invoice" : "credit_note";
    }

    SellerParty seller() {
        return Json.MAPPER.readValue(seller, SellerParty.class);
    }

    Buyer buyer() {
        return Json.MAPPER.readValue(buyer, Buyer.class);
    }

    Transport transport() {
        return transport;
    }

    private String state() {
        if (dueDate == null) {
            return "issued";
        }
        if (due() <= 0) {
            return isPaid() ? "paid" : "credited";
        }
        if (dueDate.isBefore(BooksZone.dayOf(Instant.now()))) {
            return "overdue";
        }
        return paid > 0 ? "partly_paid" : "open";
    }

    View view() {
        Buyer customer = buyer();
        return new View(
                id,
                kind(),
                number,
                tenantId,
                customer.name(),
                customer.organisationNumber(),
                credits,
                kid,
                account,
                amount,
                vatAmount,
                paid,
                credited,
                Billing.CURRENCY,
                issueDate,
                dueDate,
                state(),
                Input.lowerCase(transport.state()),
                transport.error(),
                createdAt());
    }
}
