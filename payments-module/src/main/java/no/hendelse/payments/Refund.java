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
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.http.Input;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** Money on its way back, asked for here or in the provider's dashboard, or paid from the bank. */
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

    /** The failure of one whose job an operator has discarded. The provider may have made it all the same. */
    static final String DISCARDED = "discarded";

    @Id
    private UUID id;

    @SuppressWarnings("UnusedVariable") // JPA writes the foreign key from it.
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

    @Column(name = "bank_reference")
    private @Nullable String bankReference;

    /** What the booker still lacks of it, once it has failed. One that is sent lacks all, until the rise in Vipps's total has come. */
    private long owed;

    /** How much of it may make up for earlier refunds, and has not yet. */
    private long spare;

    /** Whether the provider must be asked for its other refunds before this one is made. */
    private boolean cautious;

    record View(
            UUID id,
            @Nullable String providerId,
            String state,
            long amount,
            boolean forCancellation,
            @Nullable String failure,
            @Nullable String bankReference,
            Instant createdAt) {}

    protected Refund() {}

    private Refund(Payment payment, UUID id, long amount, long spare) {
        this.payment = payment;
        this.id = id;
        this.amount = amount;
        this.spare = spare;
    }

    /** One that we ask for. It makes up for what the booker is owed now, and never for what fails later. */
    static Refund ours(Payment payment, UUID id, long amount, long debt, boolean forCancellation) {
        Refund refund = new Refund(payment, id, amount, Math.min(amount, debt));
        refund.forCancellation = forCancellation;
        return refund;
    }

    /** One that the provider tells of, and that we do not wait for. */
    static Refund reported(Payment payment, long amount) {
        return new Refund(payment, UUID.randomUUID(), amount, amount);
    }

    void beCautious() {
        cautious = true;
    }

    void paidFromBank(String reference) {
        bankReference = reference;
        advance(State.SUCCEEDED, "bank:" + id, null);
    }

    void advance(State next, @Nullable String knownAs, @Nullable String reason) {
        providerId = providerId == null ? knownAs : providerId;
        if (next.compareTo(state) > 0) {
            state = next;
            owed = next == State.FAILED || next == State.SENT ? amount : 0;
            if (next == State.FAILED) {
                failure = requireNonNullElse(reason, "unknown");
                failedAt = Instant.now().truncatedTo(ChronoUnit.MICROS);
            }
        }
    }

    /**
     * Lets a later refund make up for this one. One that the provider had taken is replaced only by what comes after its failure,
     * or by what the payment had no room for until then. One that never got there may have been replaced in the dashboard while its job was failing.
     */
    void makeUpWith(Refund later) {
        boolean hadNoRoomBefore = later.state == State.SUCCEEDED && !later.booked;
        if (providerId == null || failedAt == null || !later.createdAt().isBefore(failedAt) || hadNoRoomBefore) {
            long part = Math.min(owed, later.spare);
            owed -= part;
            later.spare -= part;
        }
    }

    void waive() {
        owed = 0;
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

    boolean isCautious() {
        return cautious;
    }

    long owed() {
        return owed;
    }

    long spare() {
        return spare;
    }

    boolean isMadeByProvider() {
        return state == State.SUCCEEDED && bankReference == null;
    }

    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    @Nullable
    String bankReference() {
        return bankReference;
    }

    /** What it takes of the payment, or may yet. */
    long claim() {
        return state == State.FAILED || state == State.SENT ? 0 : amount;
    }

    UUID id() {
        return id;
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
        return new View(
                id, providerId, Input.lowerCase(state), amount, forCancellation, failure, bankReference, createdAt());
    }
}
