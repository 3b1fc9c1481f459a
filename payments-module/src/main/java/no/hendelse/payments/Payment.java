package no.hendelse.payments;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.CascadeType;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.MapKeyEnumerated;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.Suspense;
import no.hendelse.http.Input;
import no.hendelse.platform.InstantConverter;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to collect a booking's price, and what became of it. Providers report in any order and more than once, so a
 * change announces an event or a job only if it is news, and nothing undoes a capture.
 */
@Entity
@Table(schema = "payments", name = "payments")
public class Payment extends Listed {
    @Id
    private UUID id;

    @Column(name = "booking_id")
    private UUID bookingId;

    @Column(name = "tenant_id")
    private String tenantId;

    @Enumerated(EnumType.STRING)
    private Provider provider;

    private long amount;
    private String currency;

    private long captured;

    @Column(name = "captured_currency")
    private @Nullable String capturedCurrency;

    @Embedded
    private Intent intent = new Intent();

    @Embedded
    private RefundTotals refundTotals = new RefundTotals();

    /** What chargebacks have taken and not returned. */
    private long disputed;

    /** Which of its booking's payments it is, from 1. It is 0 for money that came with no payment waiting for it. */
    private int attempt;

    /** Here and not in the intent, since EclipseLink misses a change to an embedded object's collection. */
    @ElementCollection
    @CollectionTable(schema = "payments", name = "failed_tries", joinColumns = @JoinColumn(name = "payment_id"))
    @Column(name = "try_id")
    private Set<String> failedTries = new HashSet<>();

    @ElementCollection
    @CollectionTable(schema = "payments", name = "operations", joinColumns = @JoinColumn(name = "payment_id"))
    @MapKeyColumn(name = "operation_id")
    @Column(name = "amount")
    private Map<String, Long> operations = new HashMap<>();

    @ElementCollection
    @CollectionTable(schema = "payments", name = "concerns", joinColumns = @JoinColumn(name = "payment_id"))
    @MapKeyColumn(name = "concern")
    @MapKeyEnumerated(EnumType.STRING)
    @Column(name = "since")
    @Convert(converter = InstantConverter.class)
    private Map<Concern, Instant> concerns = new HashMap<>();

    @OneToMany(mappedBy = "payment", cascade = CascadeType.PERSIST)
    @OrderBy("createdAt")
    private List<Refund> refunds = new ArrayList<>();

    @OneToMany(mappedBy = "payment", cascade = CascadeType.PERSIST)
    @OrderBy("createdAt")
    private List<Dispute> disputes = new ArrayList<>();

    @Transient
    private @Nullable List<DomainEvent> news;

    protected Payment() {}

    private Payment(UUID bookingId, String tenantId, Provider provider, Money price, int attempt) {
        this.id = UUID.randomUUID();
        this.bookingId = bookingId;
        this.tenantId = tenantId;
        this.provider = provider;
        this.amount = price.minor();
        this.currency = price.currency();
        this.attempt = attempt;
    }

    Payment(PaymentRequested request) {
        this(request.bookingId(), request.tenantId(), request.provider(), request.price(), request.attempt());
        announce(new PaymentCreated(bookingId, tenantId, id, provider, asked()));
    }

    /** For money that Stripe has taken on an intent of ours that no payment has. */
    static Payment unclaimed(UUID bookingId, String tenantId, String intentId, Money received) {
        Payment payment = new Payment(bookingId, tenantId, Provider.STRIPE, received, 0);
        payment.intent().adopt(intentId);
        payment.capture(received);
        return payment;
    }

    /** For a provider that captures once. */
    void capture(Money received) {
        if (captured == 0) {
            take(received, null);
        }
    }

    /** For one that may capture in parts: it has taken at least this much in all. Returns the rise. */
    long reachCaptured(Money total) {
        long rise = Math.max(0, total.minor() - captured);
        if (rise > 0) {
            take(new Money(rise, total.currency()), total.minor());
        }
        return rise;
    }

    private void take(Money received, @Nullable Long total) {
        captured += received.minor();
        capturedCurrency = received.currency();
        intent().paid(captured().equals(asked()));
        announce(new PaymentCaptured(
                bookingId, tenantId, id, provider, intentId().orElseThrow(), received, asked(), total, suspense()));
    }

    final void announce(DomainEvent event) {
        news = requireNonNullElse(news, new ArrayList<>());
        news.add(event);
    }

    /** Draws the consequences of the changes so far, and returns all that they have announced. */
    List<DomainEvent> settle() {
        disputes().book();
        disputed = disputes().withheld();
        refunds().settle();
        intent().endIfReturned();
        concerns().review();
        List<DomainEvent> announced = requireNonNullElse(news, List.of());
        news = null;
        return announced;
    }

    /** False if it was known. */
    boolean addFailedTry(String tryId) {
        return failedTries.add(tryId);
    }

    Intent intent() {
        return intent.of(this);
    }

    Refunds refunds() {
        return new Refunds(this, refunds, refundTotals);
    }

    Operations operations() {
        return new Operations(operations);
    }

    Concerns concerns() {
        return new Concerns(this, concerns);
    }

    Disputes disputes() {
        return new Disputes(this, disputes);
    }

    /** Vipps may capture in parts, so a part of the price there is the tenant's. */
    Suspense suspense() {
        if (state() == PaymentState.UNCLAIMED) {
            return Suspense.UNCLAIMED;
        }
        return state() == PaymentState.MISMATCHED && (provider != Provider.VIPPS || !currency.equals(capturedCurrency))
                ? Suspense.MISMATCHED
                : Suspense.NONE;
    }

    int attempt() {
        return attempt;
    }

    UUID id() {
        return id;
    }

    final UUID bookingId() {
        return bookingId;
    }

    String tenantId() {
        return tenantId;
    }

    Provider provider() {
        return provider;
    }

    PaymentState state() {
        return intent.state();
    }

    Optional<String> intentId() {
        return intent.id();
    }

    boolean hasPaidTheBooking() {
        return captured > 0 && !intent.isSuperseded();
    }

    final Money asked() {
        return new Money(amount, currency);
    }

    Money captured() {
        return new Money(captured, requireNonNullElse(capturedCurrency, currency));
    }

    /** In the currency that was captured. */
    Money money(long minor) {
        return new Money(minor, captured().currency());
    }

    /** What neither a refund nor a chargeback has taken back. */
    Money unreturned() {
        return money(Math.max(0, captured - refundTotals.refunded() - disputed));
    }

    /** Without what the booker pays with, unless asked for. */
    PaymentView view(boolean withSecrets) {
        return new PaymentView(
                id,
                bookingId,
                provider.id(),
                intentId().orElse(null),
                Input.lowerCase(state()),
                amount,
                captured,
                refundTotals.refunded(),
                disputed,
                currency,
                capturedCurrency,
                withSecrets ? intent.clientSecret() : null,
                withSecrets ? intent.redirectUrl() : null,
                intent.refusal().orElse(null),
                createdAt());
    }
}
