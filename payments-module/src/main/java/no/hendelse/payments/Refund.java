package no.hendelse.payments;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.http.Input;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** Money on its way back, asked for here or in the provider's dashboard. */
@Entity
@Table(schema = "payments", name = "refunds")
public class Refund extends Listed {
    /** In the order that it may move in. One that has succeeded can still fail, but never the other way round. */
    enum State {
        /** The provider has not answered yet. */
        REQUESTED,
        /** Vipps has taken it. Vipps reports totals, so the money is in the refund that was made of the total's rise. */
        SENT,
        PENDING,
        SUCCEEDED,
        FAILED
    }

    @Id
    private UUID id;

    @ManyToOne
    @JoinColumn(name = "payment_id")
    private Payment payment;

    @Column(name = "provider_id")
    private @Nullable String providerId;

    private long amount;

    @Enumerated(EnumType.STRING)
    private State state = State.REQUESTED;

    /** Whether it counts in the payment's {@code refunded}. */
    private boolean booked;

    @Column(name = "for_cancellation")
    private boolean forCancellation;

    private int rejections;

    private @Nullable String failure;

    @Column(name = "failed_at")
    private @Nullable Instant failedAt;

    record View(
            UUID id,
            @Nullable String providerId,
            String state,
            long amount,
            boolean forCancellation,
            @Nullable String failure,
            Instant createdAt) {}

    protected Refund() {}

    Refund(Payment payment, UUID id, long amount, boolean forCancellation) {
        this.payment = payment;
        this.id = id;
        this.amount = amount;
        this.forCancellation = forCancellation;
    }

    void advance(State next, @Nullable String knownAs, @Nullable String reason) {
        providerId = providerId == null ? knownAs : providerId;
        if (next.compareTo(state) > 0) {
            state = next;
            if (next == State.FAILED) {
                failure = requireNonNullElse(reason, "unknown");
                failedAt = Instant.now();
            }
        }
    }

    /** The provider has said "not now". It would go on saying so under the same idempotency key. */
    void reject() {
        rejections++;
    }

    /** The same for each try, until one is rejected. Every key has the refund's id in it. */
    String idempotencyKey() {
        return "refund-" + id + (rejections == 0 ? "" : "-" + rejections);
    }

    void setBooked(boolean booked) {
        this.booked = booked;
    }

    boolean isBooked() {
        return booked;
    }

    boolean isForCancellation() {
        return forCancellation;
    }

    /** What it takes of the payment, or may yet. */
    long claim() {
        return state == State.FAILED || state == State.SENT ? 0 : amount;
    }

    UUID id() {
        return id;
    }

    Payment payment() {
        return payment;
    }

    @Nullable
    String providerId() {
        return providerId;
    }

    long amount() {
        return amount;
    }

    State state() {
        return state;
    }

    View view() {
        return new View(id, providerId, Input.lowerCase(state), amount, forCancellation, failure, createdAt());
    }
}
