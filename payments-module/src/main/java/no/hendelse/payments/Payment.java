package no.hendelse.payments;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.CascadeType;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.MapKeyColumn;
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
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.PaymentRefunded;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.RefundReversed;
import no.hendelse.catalog.RefundsReserved;
import no.hendelse.catalog.Suspense;
import no.hendelse.http.Input;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to collect a booking's price, and what became of it. Providers report in any order and more than once, so a
 * change announces an event or a job only if it is news, and nothing undoes a capture.
 */
@Entity
@Table(schema = "payments", name = "payments")
public class Payment extends Listed {
    /** In the order that it may move in. */
    enum State {
        /** The provider has not answered yet. */
        CREATED,
        PENDING,
        /** One try was declined, and the booker may try again. */
        FAILED,
        /** Reserved, and not ours until it is captured. */
        AUTHORIZED,
        CANCELLED,
        /** Captured, but with another amount or currency than was asked for. */
        MISMATCHED,
        CAPTURED,
        /** Captured, though no booking waited for it. */
        UNCLAIMED
    }

    @Id
    private UUID id;

    @Column(name = "booking_id")
    private UUID bookingId;

    @Column(name = "tenant_id")
    private String tenantId;

    @Enumerated(EnumType.STRING)
    private Provider provider;

    @Enumerated(EnumType.STRING)
    private State state = State.CREATED;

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

    private long refunded;

    @Column(name = "refund_events")
    private int refundEvents;

    /** What chargebacks have taken and not returned. */
    private long disputed;

    /** What the last {@link RefundsReserved} said. */
    private long reserved;

    @Column(name = "reserved_events")
    private int reservedEvents;

    /** Which of its booking's payments it is, from 1. It is 0 for money that came with no payment waiting for it. */
    private int attempt;

    /** Whether another payment has paid the booking, so that any money for this one is unclaimed. */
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

    @OneToMany(mappedBy = "payment", cascade = CascadeType.PERSIST)
    @OrderBy("createdAt")
    private List<Refund> refunds = new ArrayList<>();

    @OneToMany(mappedBy = "payment", cascade = CascadeType.PERSIST)
    @OrderBy("createdAt")
    private List<Dispute> disputes = new ArrayList<>();

    @Transient
    private @Nullable List<DomainEvent> news;

    record View(
            UUID id,
            UUID bookingId,
            String provider,
            @Nullable String intentId,
            String state,
            long amount,
            long captured,
            long refunded,
            long disputed,
            String currency,
            @Nullable String capturedCurrency,
            @Nullable String clientSecret,
            @Nullable String redirectUrl,
            @Nullable String refusal,
            Instant createdAt) {}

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
        switch (provider) {
            case STRIPE -> announce(new Calls.CreateAtStripe(bookingId, tenantId, id, asked()));
            case VIPPS -> announce(new Calls.CreateAtVipps(bookingId, tenantId, id, asked()));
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
            advance(State.PENDING);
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
        if (advance(State.AUTHORIZED)) {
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
        state = superseded ? State.UNCLAIMED : captured().equals(asked()) ? State.CAPTURED : State.MISMATCHED;
        announce(new PaymentCaptured(
                bookingId, tenantId, id, provider, requireNonNull(intentId), received, asked(), total, suspense()));
    }

    /** Remembers one of the provider's operations, and returns the sum of its kind, or nothing if it was known. */
    OptionalLong addOperation(String kind, String operationId, long minor) {
        return operations.putIfAbsent(kind + ":" + operationId, minor) != null
                ? OptionalLong.empty()
                : OptionalLong.of(operations.entrySet().stream()
                        .filter(known -> known.getKey().startsWith(kind + ":"))
                        .mapToLong(Map.Entry::getValue)
                        .sum());
    }

    /** Each of a booker's tries can fail, so the provider's id for the try tells a new failure from a repeated report. */
    void decline(String tryId, String reason) {
        if (state.compareTo(State.FAILED) <= 0 && failedTries.add(tryId)) {
            state = State.FAILED;
            announce(new PaymentFailed(bookingId, tenantId, id, intentId, reason, true, attempt));
        }
    }

    /** It can no longer be paid. A capture that is reported afterwards counts all the same. */
    void end(String reason) {
        if (advance(State.CANCELLED) && !superseded) {
            announce(new PaymentFailed(bookingId, tenantId, id, intentId, reason, false, attempt));
        }
    }

    /** The provider's final no to making or capturing it. Money that it has reserved is released. */
    void refuse(String words) {
        if (state.compareTo(State.CANCELLED) < 0) {
            refusal = words;
            refusedAt = Instant.now();
            if (state == State.AUTHORIZED) {
                stop();
            }
            end("refused");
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
        if (state.compareTo(State.CANCELLED) < 0 || state == State.MISMATCHED) {
            switch (provider) {
                case STRIPE -> announce(new Calls.CancelAtStripe(bookingId, tenantId, id));
                case VIPPS -> announce(new Calls.CancelAtVipps(bookingId, tenantId, id));
                case SIMULATOR -> end("canceled");
            }
        }
    }

    private boolean advance(State next) {
        boolean forward = next.compareTo(state) > 0;
        state = forward ? next : state;
        return forward;
    }

    /** Counts a refund that has succeeded, or no longer one that has failed since. */
    void book(Refund refund, boolean booked) {
        refund.setBooked(booked);
        refunded += booked ? refund.amount() : -refund.amount();
        String refundId = requireNonNull(refund.providerId());
        Money money = new Money(refund.amount(), captured().currency());
        refundEvents++;
        announce(
                booked
                        ? new PaymentRefunded(
                                bookingId,
                                tenantId,
                                id,
                                provider,
                                refundId,
                                money,
                                remaining(),
                                refundEvents,
                                suspense())
                        : new RefundReversed(
                                bookingId,
                                tenantId,
                                id,
                                provider,
                                refundId,
                                money,
                                remaining(),
                                refundEvents,
                                suspense()));
    }

    final void announce(DomainEvent event) {
        news = requireNonNullElse(news, new ArrayList<>());
        news.add(event);
    }

    /** Draws the consequences of the changes so far, and returns all that they have announced. */
    List<DomainEvent> settle() {
        disputes().book();
        disputed = disputes().withheld();
        if (bookingCancelled && !disputes().hasOpenChargeback()) {
            refunds().refundForCancellation();
        }
        refunds().book();
        // After the refunds' own events, so that the ledger never sees money that is neither reserved nor gone.
        long promised = captured > 0 && suspense() == Suspense.NONE ? refunds().underWay() : 0;
        if (promised != reserved) {
            reserved = promised;
            announce(new RefundsReserved(bookingId, tenantId, id, new Money(reserved, currency), ++reservedEvents));
        }
        List<DomainEvent> announced = requireNonNullElse(news, List.of());
        news = null;
        return announced;
    }

    Refunds refunds() {
        return new Refunds(this, refunds);
    }

    Disputes disputes() {
        return new Disputes(this, disputes);
    }

    /** Vipps may capture in parts, so a part of the price there is the tenant's. */
    Suspense suspense() {
        if (state == State.UNCLAIMED) {
            return Suspense.UNCLAIMED;
        }
        return state == State.MISMATCHED && (provider != Provider.VIPPS || !currency.equals(capturedCurrency))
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

    State state() {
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
        return captured > 0 && state != State.UNCLAIMED;
    }

    final Money asked() {
        return new Money(amount, currency);
    }

    Money captured() {
        return new Money(captured, requireNonNullElse(capturedCurrency, currency));
    }

    Money remaining() {
        return new Money(captured - refunded, captured().currency());
    }

    /** Without what the booker pays with, unless asked for. */
    View view(boolean withSecrets) {
        return new View(
                id,
                bookingId,
                provider.id(),
                intentId,
                Input.lowerCase(state),
                amount,
                captured,
                refunded,
                disputed,
                currency,
                capturedCurrency,
                withSecrets ? clientSecret : null,
                withSecrets ? redirectUrl : null,
                refusal,
                createdAt());
    }
}
