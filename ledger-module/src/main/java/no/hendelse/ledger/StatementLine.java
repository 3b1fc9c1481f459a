package no.hendelse.ledger;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import no.hendelse.catalog.Money;
import no.hendelse.platform.Listed;

/** One line of what has passed between us and a tenant, in the tenant's terms. */
@Entity
@Table(schema = "ledger", name = "statement_lines")
public class StatementLine extends Listed {
    @Id
    private String reference;

    @Column(name = "tenant_id")
    private String tenantId;

    private String kind;
    private String description;
    private long amount;
    private String currency;

    record View(String tenantId, String kind, String description, long amount, String currency, Instant createdAt) {}

    protected StatementLine() {}

    StatementLine(String reference, String tenantId, String kind, String description, Money amount) {
        this.reference = reference;
        this.tenantId = tenantId;
        this.kind = kind;
        this.description = description;
        this.amount = amount.minor();
        this.currency = amount.currency();
    }

    /** One for each tenant whose payable the entry moves, and so none for money in suspense. */
    static List<StatementLine> of(LedgerEntry entry) {
        return entry.payables().entrySet().stream()
                .map(rise -> of(
                        entry,
                        rise.getKey().tenantId(),
                        new Money(rise.getValue(), rise.getKey().currency())))
                .toList();
    }

    private static StatementLine of(LedgerEntry entry, String tenantId, Money rise) {
        LedgerEntry.View booked = entry.view();
        String reference = booked.kind() + ":" + booked.reference();
        String booking = "Booking " + booked.bookingId();
        return switch (entry.kind()) {
            case CAPTURE -> new StatementLine(booked.reference(), tenantId, "sale", booking, rise);
            case CORRECTION ->
                new StatementLine(
                        reference + ":" + tenantId,
                        tenantId,
                        rise.minor() > 0 ? "correction_credit" : "correction_debit",
                        requireNonNull(booked.reason()),
                        rise.abs());
            default -> new StatementLine(reference, tenantId, booked.kind(), booking, rise.abs());
        };
    }

    String reference() {
        return reference;
    }

    View view() {
        return new View(tenantId, kind, description, amount, currency, createdAt());
    }
}
