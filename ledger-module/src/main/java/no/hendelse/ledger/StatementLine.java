package no.hendelse.ledger;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Optional;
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

    /** Empty for money in suspense, which is not the tenant's. */
    static Optional<StatementLine> of(LedgerEntry entry) {
        LedgerEntry.View booked = entry.view();
        boolean sale = entry.kind() == LedgerEntry.Kind.CAPTURE;
        return entry.payable() == 0
                ? Optional.empty()
                : Optional.of(new StatementLine(
                        (sale ? "" : booked.kind() + ":") + booked.reference(),
                        booked.tenantId(),
                        sale ? "sale" : booked.kind(),
                        "Booking " + booked.bookingId(),
                        new Money(booked.amount(), booked.currency())));
    }

    String reference() {
        return reference;
    }

    View view() {
        return new View(tenantId, kind, description, amount, currency, createdAt());
    }
}
