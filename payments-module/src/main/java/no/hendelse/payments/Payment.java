package no.hendelse.payments;

import static java.util.Objects.requireNonNull;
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
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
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

    @Enumerated(EnumType.STRING)
    private PaymentState state = PaymentState.CREATED;

    private long amount;
    private String currency;

    @Column(name = "intent_id")
    private @Nullable String intentId;

    @Column(name = "client_secret")
    private @Nullable String clientSecret;

    @Column(name = "redirect_url")
    private @Nullable String redirectUrl;

    private long captured;

    @Column(name = "captured_currency")
    private @Nullable String capturedCurrency;

    @Embedded
    private RefundTotals refundTotals = new RefundTotals();

    /** What chargebacks have taken and not returned. */
    private long disputed;

    /** Which of its booking's payments it is, from 1. It is 0 for money that came with no payment waiting for it. */
    private int attempt;

    /** Whether the booking has moved on, since another payment has paid it or this one has gone back. More money is then unclaimed. */
    private boolean superseded;

    private @Nullable String refusal;

    @Column(name = "refused_at")
    private @Nullable Instant refusedAt;

    @Column(name = "booking_cancelled")
    private boolean bookingCancelled;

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

    /** Has the provider make it, under a description that the booker will recognise. */
    void begin(@Nullable String description) {
        switch (provider) {
            case STRIPE -> announce(new Calls.CreateAtStripe(bookingId, tenantId, id, asked(), description));
            case VIPPS -> announce(new Calls.CreateAtVipps(bookingId, tenantId, id, asked(), description));
            case SIMULATOR -> attach("sim_" + id);
        }
    }

    /** For money that Stripe has taken on an intent of ours that no payment has. */
    static Payment unclaimed(UUID bookingId, String tenantId, String intentId, Money received) {
        Payment payment = new Payment(bookingId, tenantId, Provider.STRIPE, received, 0);
        payment.intentId = intentId;
        payment.superseded = true;
        payment.capture(received);
        return payment;
    }

    /**
     * A webhook may tell us of the intent before the call that made it has returned.
     *
     * @return false if the payment has another intent
     */
    final boolean attach(String intent) {
        if (intentId == null) {
            intentId = intent;
            advance(PaymentState.PENDING);
            announce(new PaymentIntentCreated(bookingId, tenantId, id, provider, intent));
        }
        return intentId.equals(intent);
    }

    /** What the booker needs in order to pay. */
    void offer(@Nullable String secret, @Nullable String url) {
        clientSecret = secret;
        redirectUrl = url;
    }

    /** Vipps only reserves the money, and pays nothing out until we capture it. */
    void authorize(Money held) {
        if (advance(PaymentState.AUTHORIZED)) {
            announce(
                    isWanted()
                            ? new Calls.CaptureAtVipps(bookingId, tenantId, id, held)
                            : new Calls.CancelAtVipps(bookingId, tenantId, id));
        }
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
        state = superseded
                ? PaymentState.UNCLAIMED
                : captured().equals(asked()) ? PaymentState.CAPTURED : PaymentState.MISMATCHED;
        announce(new PaymentCaptured(
                bookingId, tenantId, id, provider, requireNonNull(intentId), received, asked(), total, suspense()));
    }

    /** Each of a booker's tries can fail, so the provider's id for the try tells a new failure from a repeated report. */
    void decline(String tryId, String reason) {
        if (state.compareTo(PaymentState.FAILED) <= 0 && failedTries.add(tryId)) {
            state = PaymentState.FAILED;
            announce(new PaymentFailed(bookingId, tenantId, id, intentId, reason, true, attempt));
        }
    }

    /** It can no longer be paid. A capture that is reported afterwards counts all the same. */
    void end(String reason) {
        if (advance(PaymentState.CANCELLED) && !superseded) {
            announce(new PaymentFailed(bookingId, tenantId, id, intentId, reason, false, attempt));
        }
    }

    /** The provider's final no to making or capturing it. Money that it has reserved is released. */
    void refuse(String words) {
        if (state.isOpen()) {
            refusal = words;
            refusedAt = Instant.now();
            if (state == PaymentState.AUTHORIZED) {
                stop();
            }
            end("refused");
        }
    }

    /** The call that was to make, capture or release it will never be made. */
    void giveUp() {
        if (state == PaymentState.AUTHORIZED && !isWanted()) {
            // A reservation that nobody captures lapses.
            end("cancelled");
        } else if (state.isOpen()) {
            refuse("An operator discarded the work that was to "
                    + (state == PaymentState.AUTHORIZED ? "capture" : "make") + " the payment.");
        }
    }

    void cancelWithBooking() {
        if (isWanted()) {
            stop();
        }
        bookingCancelled = attempt > 0;
    }

    /** Another payment has paid the booking. */
    void supersede() {
        if (captured == 0 && !superseded) {
            boolean wanted = isWanted();
            superseded = true;
            if (wanted) {
                stop();
            }
        }
    }

    /** Has the provider take no more. */
    private void stop() {
        if (state.isOpen() || state == PaymentState.MISMATCHED) {
            switch (provider) {
                case STRIPE -> announce(new Calls.CancelAtStripe(bookingId, tenantId, id));
                case VIPPS -> announce(new Calls.CancelAtVipps(bookingId, tenantId, id));
                case SIMULATOR -> end("canceled");
            }
        }
    }

    private boolean advance(PaymentState next) {
        boolean forward = next.compareTo(state) > 0;
        state = forward ? next : state;
        return forward;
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
        endIfReturned();
        concerns().review();
        List<DomainEvent> announced = requireNonNullElse(news, List.of());
        news = null;
        return announced;
    }

    /** Once money that was not the price has all gone back, the booker can pay again. */
    private void endIfReturned() {
        if (state == PaymentState.MISMATCHED
                && isWanted()
                && unreturned().minor() == 0
                && !disputes().hasOpenChargeback()) {
            if (provider == Provider.VIPPS) {
                stop();
            }
            superseded = true;
            announce(new PaymentFailed(bookingId, tenantId, id, intentId, PaymentFailed.RETURNED, false, attempt));
        }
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
        if (state == PaymentState.UNCLAIMED) {
            return Suspense.UNCLAIMED;
        }
        return state == PaymentState.MISMATCHED && (provider != Provider.VIPPS || !currency.equals(capturedCurrency))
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
        return state;
    }

    Optional<String> intentId() {
        return Optional.ofNullable(intentId);
    }

    /** Whether its booking still waits for the money. */
    boolean isWanted() {
        return !bookingCancelled && !superseded;
    }

    boolean hasPaidTheBooking() {
        return captured > 0 && !superseded;
    }

    /** Whether its booking is unpaid, and needs another payment. */
    boolean hasMadeWay() {
        return !bookingCancelled && (state == PaymentState.CANCELLED || superseded);
    }

    boolean isBookingCancelled() {
        return bookingCancelled;
    }

    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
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
                intentId,
                Input.lowerCase(state),
                amount,
                captured,
                refundTotals.refunded(),
                disputed,
                currency,
                capturedCurrency,
                withSecrets ? clientSecret : null,
                withSecrets ? redirectUrl : null,
                refusal,
                createdAt());
    }
}
