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
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** A balanced double entry. The database refuses one that is unbalanced, and any later change. */
@Entity
@Table(schema = "ledger", name = "entries")
public class LedgerEntry extends Listed {
    enum Kind {
        CAPTURE,
        REFUND,
        REFUND_REVERSAL,
        DISPUTE,
        DISPUTE_REVERSAL,
        PAYOUT
    }

    @Id
    private UUID id;

    @Enumerated(EnumType.STRING)
    private Kind kind;

    /** What the entry books, in the provider's terms. Unique for its kind, so nothing is booked twice. */
    private String reference;

    @Column(name = "booking_id")
    private @Nullable UUID bookingId;

    @Column(name = "tenant_id")
    private String tenantId;

    @Column(name = "event_id")
    private @Nullable String eventId;

    private long amount;
    private String currency;

    @ElementCollection
    @CollectionTable(schema = "ledger", name = "lines", joinColumns = @JoinColumn(name = "entry_id"))
    private List<Line> lines;

    record View(
            UUID id,
            String kind,
            @Nullable UUID bookingId,
            String tenantId,
            long amount,
            String currency,
            List<Line.View> lines,
            String reference,
            @Nullable String eventId,
            Instant createdAt) {}

    protected LedgerEntry() {}

    private LedgerEntry(Kind kind, String reference, String tenantId, Money money, String debited, String credited) {
        this.id = UUID.randomUUID();
        this.kind = kind;
        this.reference = reference;
        this.tenantId = tenantId;
        this.amount = money.minor();
        this.currency = money.currency();
        this.lines = new ArrayList<>(List.of(Line.debit(debited, amount), Line.credit(credited, amount)));
    }

    /** The provider owes us the money, and we owe it to the tenant, unless it waits in suspense for a person. */
    static LedgerEntry incoming(
            Kind kind, String reference, Money money, MoneyEvent event, boolean inSuspense, String eventId) {
        return new LedgerEntry(
                        kind,
                        reference,
                        event.tenantId(),
                        money,
                        receivable(event.provider()),
                        owed(event.tenantId(), inSuspense))
                .about(event, eventId);
    }

    static LedgerEntry outgoing(
            Kind kind, String reference, Money money, MoneyEvent event, boolean inSuspense, String eventId) {
        return new LedgerEntry(
                        kind,
                        reference,
                        event.tenantId(),
                        money,
                        owed(event.tenantId(), inSuspense),
                        receivable(event.provider()))
                .about(event, eventId);
    }

    static LedgerEntry of(PayoutCompleted payout) {
        return new LedgerEntry(
                Kind.PAYOUT,
                payout.payoutId().toString(),
                payout.tenantId(),
                payout.amount(),
                owed(payout.tenantId(), false),
                "bank");
    }

    private LedgerEntry about(BookingEvent event, String id) {
        bookingId = event.bookingId();
        eventId = id;
        return this;
    }

    private static String receivable(Provider provider) {
        return "receivable:" + provider.id();
    }

    private static String owed(String tenantId, boolean inSuspense) {
        return (inSuspense ? "suspense:" : "payable:") + tenantId;
    }

    /** By how much it raises what the tenant is owed. Zero for money in suspense. */
    long payable() {
        return lines.stream()
                .map(Line::view)
                .filter(line -> line.account().equals(owed(tenantId, false)))
                .mapToLong(line -> line.credit() - line.debit())
                .sum();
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
