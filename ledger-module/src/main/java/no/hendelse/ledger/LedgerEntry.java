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
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PayoutCompleted;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.RefundEvent;
import no.hendelse.catalog.RefundReversed;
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

    /** The provider owes us the money, and we owe it to the tenant. A mismatched sum waits in suspense for a person. */
    static LedgerEntry of(PaymentCaptured capture, String eventId) {
        return new LedgerEntry(
                        Kind.CAPTURE,
                        capture.captureId(),
                        capture.tenantId(),
                        capture.amount(),
                        receivable(capture.provider()),
                        owed(capture.tenantId(), capture.isMismatched()))
                .about(capture, eventId);
    }

    /** A refund takes the money from where its capture put it, and a reversal puts it back there. */
    static LedgerEntry of(RefundEvent refund, boolean inSuspense, String eventId) {
        String reference = refund.provider().id() + ":" + refund.refundId();
        String owed = owed(refund.tenantId(), inSuspense);
        String receivable = receivable(refund.provider());
        return (refund instanceof RefundReversed
                        ? new LedgerEntry(
                                Kind.REFUND_REVERSAL, reference, refund.tenantId(), refund.amount(), receivable, owed)
                        : new LedgerEntry(Kind.REFUND, reference, refund.tenantId(), refund.amount(), owed, receivable))
                .about(refund, eventId);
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
