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
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import no.hendelse.catalog.BalanceChanged;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.MoneyEvent;
import no.hendelse.catalog.PaymentRefunded;
import no.hendelse.catalog.PayoutCompleted;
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
        PAYOUT,
        FEE,
        FEE_REVERSAL,
        SETTLEMENT,
        SETTLEMENT_REVERSAL,
        EXCHANGE,
        UNMATCHED,
        CORRECTION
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
    private @Nullable String tenantId;

    @Column(name = "event_id")
    private @Nullable String eventId;

    /** Why an operator has made a correction. */
    private @Nullable String reason;

    private long amount;
    private String currency;

    @ElementCollection
    @CollectionTable(schema = "ledger", name = "lines", joinColumns = @JoinColumn(name = "entry_id"))
    private List<Line> lines;

    record View(
            UUID id,
            String kind,
            @Nullable UUID bookingId,
            @Nullable String tenantId,
            long amount,
            String currency,
            List<Line.View> lines,
            String reference,
            @Nullable String eventId,
            @Nullable String reason,
            Instant createdAt) {}

    protected LedgerEntry() {}

    private LedgerEntry(UUID id, Kind kind, String reference, String currency, List<Line> lines) {
        this.id = id;
        this.kind = kind;
        this.reference = reference;
        this.amount = lines.stream().mapToLong(line -> line.view().debit()).sum();
        this.currency = currency;
        this.lines = new ArrayList<>(lines);
    }

    private static LedgerEntry transfer(Kind kind, String reference, Money money, String debited, String credited) {
        return new LedgerEntry(
                UUID.randomUUID(),
                kind,
                reference,
                money.currency(),
                List.of(Line.debit(debited, money.minor()), Line.credit(credited, money.minor())));
    }

    /** The provider owes us the money, and we owe it to the tenant, unless it waits in suspense for a person. */
    static LedgerEntry incoming(
            Kind kind, String reference, Money money, MoneyEvent event, boolean inSuspense, String eventId) {
        return transfer(kind, reference, money, holder(event), owed(event, inSuspense))
                .about(event, eventId);
    }

    static LedgerEntry outgoing(
            Kind kind, String reference, Money money, MoneyEvent event, boolean inSuspense, String eventId) {
        return transfer(kind, reference, money, owed(event, inSuspense), holder(event))
                .about(event, eventId);
    }

    static LedgerEntry of(PayoutCompleted payout) {
        LedgerEntry entry = transfer(
                Kind.PAYOUT,
                payout.payoutId().toString(),
                payout.amount(),
                AccountNames.payable(payout.tenantId()),
                AccountNames.BANK);
        entry.tenantId = payout.tenantId();
        return entry;
    }

    /** It has the provider's time, so that a fee falls in the day of its sale. */
    static LedgerEntry of(BalanceChanged change, String eventId) {
        boolean rose = change.amount().minor() > 0;
        Kind kind = switch (change.kind()) {
            case FEE -> rose ? Kind.FEE_REVERSAL : Kind.FEE;
            case SETTLEMENT -> rose ? Kind.SETTLEMENT_REVERSAL : Kind.SETTLEMENT;
            case EXCHANGE -> Kind.EXCHANGE;
            case UNMATCHED -> Kind.UNMATCHED;
        };
        String balance = AccountNames.receivable(change.provider());
        String other = AccountNames.facing(change);
        LedgerEntry entry = transfer(
                kind,
                change.provider().id() + ":" + change.reference(),
                change.amount().abs(),
                rose ? balance : other,
                rose ? other : balance);
        entry.eventId = eventId;
        entry.backdate(change.at());
        return entry;
    }

    static LedgerEntry of(UUID id, Correction correction) {
        LedgerEntry entry = new LedgerEntry(
                id,
                Kind.CORRECTION,
                id.toString(),
                correction.currency(),
                correction.lines().stream().map(Line::of).toList());
        entry.reason = correction.reason();
        entry.bookingId = correction.bookingId();
        Set<Account> tenants = entry.payables().keySet();
        entry.tenantId = tenants.size() == 1 ? tenants.iterator().next().tenantId() : null;
        return entry;
    }

    private LedgerEntry about(BookingEvent event, String id) {
        bookingId = event.bookingId();
        tenantId = event.tenantId();
        eventId = id;
        return this;
    }

    /** Where the booker's money came in or went out. */
    private static String holder(MoneyEvent event) {
        return event instanceof PaymentRefunded refund && refund.bankReference() != null
                ? AccountNames.BANK
                : AccountNames.receivable(event.provider());
    }

    private static String owed(MoneyEvent event, boolean inSuspense) {
        return inSuspense ? AccountNames.suspense(event.tenantId()) : AccountNames.payable(event.tenantId());
    }

    /** By how much it raises what each tenant is owed, in the order that their locks are taken in. Money in suspense is nobody's. */
    Map<Account, Long> payables() {
        Map<Account, Long> rises = new TreeMap<>(Comparator.comparing(Account::tenantId));
        lines.stream()
                .map(Line::view)
                .forEach(line -> AccountNames.tenantOf(line.account())
                        .ifPresent(tenant -> rises.put(new Account(tenant, currency), line.credit() - line.debit())));
        return rises;
    }

    @Nullable
    UUID bookingId() {
        return bookingId;
    }

    Kind kind() {
        return kind;
    }

    String reference() {
        return reference;
    }

    UUID id() {
        return id;
    }

    View view() {
        return view(lines.stream().map(Line::view).toList());
    }

    View view(List<Line.View> ownLines) {
        return new View(
                id,
                Input.lowerCase(kind),
                bookingId,
                tenantId,
                amount,
                currency,
                ownLines.stream()
                        .sorted(Comparator.comparingLong(Line.View::credit))
                        .toList(),
                reference,
                eventId,
                reason,
                createdAt());
    }
}
