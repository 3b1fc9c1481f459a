package no.hendelse.ledger;

import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.http.Input;
import no.hendelse.platform.Listed;

/** A balanced double entry. The database refuses one that is unbalanced, and any later change. */
@Entity
@Table(schema = "ledger", name = "entries")
public class LedgerEntry extends Listed {
    enum Kind {
        CAPTURE
    }

    @Id
    private UUID id;

    @Enumerated(EnumType.STRING)
    private Kind kind;

    /** What the entry books, in the provider's terms. Unique for its kind, so nothing is booked twice. */
    private String reference;

    @Column(name = "booking_id")
    private UUID bookingId;

    @Column(name = "tenant_id")
    private String tenantId;

    @Column(name = "event_id")
    private String eventId;

    private long amount;
    private String currency;

    @ElementCollection
    @CollectionTable(schema = "ledger", name = "lines", joinColumns = @JoinColumn(name = "entry_id"))
    private List<Line> lines;

    record View(
            UUID id,
            String kind,
            UUID bookingId,
            String tenantId,
            long amount,
            String currency,
            List<Line.View> lines,
            String reference,
            String eventId,
            Instant createdAt) {}

    protected LedgerEntry() {}

    /** The provider owes us the money, and we owe it to the tenant. A mismatched sum waits in suspense for a person. */
    LedgerEntry(PaymentCaptured capture, String eventId) {
        String provider = Input.lowerCase(capture.provider());
        this.id = UUID.randomUUID();
        this.kind = Kind.CAPTURE;
        this.reference = provider + ":" + capture.intentId();
        this.bookingId = capture.bookingId();
        this.tenantId = capture.tenantId();
        this.eventId = eventId;
        this.amount = capture.amount().minor();
        this.currency = capture.amount().currency();
        this.lines = new ArrayList<>(List.of(
                Line.debit("receivable:" + provider, amount),
                Line.credit((capture.isMismatched() ? "suspense:" : "payable:") + tenantId, amount)));
    }

    Kind kind() {
        return kind;
    }

    String reference() {
        return reference;
    }

    View view() {
        return new View(
                id,
                Input.lowerCase(kind),
                bookingId,
                tenantId,
                amount,
                currency,
                lines.stream()
                        .map(Line::view)
                        .sorted(Comparator.comparingLong(Line.View::credit))
                        .toList(),
                reference,
                eventId,
                createdAt());
    }
}
