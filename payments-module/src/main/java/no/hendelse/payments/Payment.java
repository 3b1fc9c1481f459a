package no.hendelse.payments;

import static java.util.Objects.requireNonNull;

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
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/**
 * What a booker owes for one booking, and what became of it. Providers report in any order and more than once, so each
 * change returns an event only if it is news, and nothing undoes a capture.
 */
@Entity
@Table(schema = "payments", name = "payments")
public class Payment extends Listed {
    enum State {
        /** The provider has not answered yet. */
        CREATED,
        PENDING,
        /** One try was declined, and the booker may try again. */
        FAILED,
        CANCELLED,
        CAPTURED,
        /** Captured, but with another amount or currency than was asked for. */
        MISMATCHED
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

    private long captured;

    @Column(name = "captured_currency")
    private @Nullable String capturedCurrency;

    private long refunded;

    @ElementCollection
    @CollectionTable(schema = "payments", name = "failed_tries", joinColumns = @JoinColumn(name = "payment_id"))
    @Column(name = "try_id")
    private Set<String> failedTries = new HashSet<>();

    record View(
            UUID id,
            UUID bookingId,
            String provider,
            @Nullable String intentId,
            String state,
            long amount,
            long captured,
            long refunded,
            String currency,
            @Nullable String capturedCurrency,
            @Nullable String clientSecret,
            Instant createdAt) {}

    protected Payment() {}

    Payment(BookingApproved booking) {
        this.id = UUID.randomUUID();
        this.bookingId = booking.bookingId();
        this.tenantId = booking.tenantId();
        this.provider = booking.provider();
        this.amount = booking.price().minor();
        this.currency = booking.price().currency();
    }

    PaymentCreated created() {
        return new PaymentCreated(bookingId, tenantId, id, provider, asked());
    }

    /** A webhook may have told us of the intent before the call that made it has returned. */
    Optional<PaymentIntentCreated> attach(String intent, @Nullable String secret) {
        if (intentId != null && !intentId.equals(intent)) {
            throw new PermanentFailure("The payment " + id + " has the intent " + intentId
                    + ", but the provider also has " + intent + " for it. Look at both in the provider's dashboard");
        }
        if (secret != null) {
            clientSecret = secret;
        }
        if (intentId != null) {
            return Optional.empty();
        }
        intentId = intent;
        state = State.PENDING;
        return Optional.of(new PaymentIntentCreated(bookingId, tenantId, id, provider, intent));
    }

    Optional<PaymentCaptured> capture(Money received) {
        if (isCaptured()) {
            return Optional.empty();
        }
        captured = received.minor();
        capturedCurrency = received.currency();
        state = received.equals(asked()) ? State.CAPTURED : State.MISMATCHED;
        return Optional.of(
                new PaymentCaptured(bookingId, tenantId, id, provider, requireNonNull(intentId), received, asked()));
    }

    /** Each of a booker's tries can fail, so the provider's id for the try tells a new failure from a repeated report. */
    Optional<PaymentFailed> fail(String tryId, String reason, boolean canRetry) {
        if (isCaptured() || state == State.CANCELLED || !failedTries.add(tryId)) {
            return Optional.empty();
        }
        state = canRetry ? State.FAILED : State.CANCELLED;
        return Optional.of(new PaymentFailed(bookingId, tenantId, id, requireNonNull(intentId), reason, canRetry));
    }

    boolean isCaptured() {
        return state == State.CAPTURED || state == State.MISMATCHED;
    }

    Warnings.Warning mismatch() {
        return new Warnings.Warning(
                "The booking " + bookingId + " costs " + asked() + ", but "
                        + new Money(captured, requireNonNull(capturedCurrency))
                        + " was paid. The money waits in suspense.",
                bookingId.toString());
    }

    Provider provider() {
        return provider;
    }

    Money asked() {
        return new Money(amount, currency);
    }

    View view() {
        return new View(
                id,
                bookingId,
                Input.lowerCase(provider),
                intentId,
                Input.lowerCase(state),
                amount,
                captured,
                refunded,
                currency,
                capturedCurrency,
                clientSecret,
                createdAt());
    }
}
