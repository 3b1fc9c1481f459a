package no.hendelse.booking;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.Set;
import java.util.UUID;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.BookingSettled;
import no.hendelse.catalog.Buyer;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentCaptured;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.RefundEvent;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** A resource, held for one booker from the moment it is asked for until it is rejected or cancelled. */
@Entity
@Table(schema = "booking", name = "bookings")
public class Booking extends Listed {
    enum State {
        PENDING_APPROVAL,
        APPROVED,
        PAID,
        REJECTED,
        CANCELLED
    }

    /** In the order that it may move in, until a new payment starts it again. A payment that failed can still be captured. */
    enum PaymentState {
        NONE,
        AWAITING,
        FAILED,
        MISMATCHED,
        CAPTURED
    }

    @Id
    private UUID id;

    @Column(name = "tenant_id")
    private String tenantId;

    @Column(name = "resource_id")
    private String resourceId;

    private String email;

    @Column(name = "starts_at")
    private Instant start;

    @Column(name = "ends_at")
    private Instant end;

    private long amount;
    private @Nullable String currency;

    @Enumerated(EnumType.STRING)
    private @Nullable Provider provider;

    /** The JSON of its {@link Billing}, if it is invoiced. */
    private @Nullable String billing;

    @Column(name = "invoice_sequence")
    private int invoiceSequence;

    /** A season's slot has no price or provider, unless it is invoiced. */
    @Column(name = "season_id")
    private @Nullable String seasonId;

    /** What is left of its payment, once some has been refunded. */
    private @Nullable Long remaining;

    @Column(name = "refund_sequence")
    private int refundSequence;

    @Enumerated(EnumType.STRING)
    private State state = State.PENDING_APPROVAL;

    @Enumerated(EnumType.STRING)
    @Column(name = "payment_state")
    private PaymentState paymentState = PaymentState.NONE;

    /** Which of its payments is the current one, from 1. */
    @Column(name = "payment_attempt")
    private int paymentAttempt = 1;

    /** Whether that one can no longer be paid. */
    @Column(name = "payment_ended")
    private boolean paymentEnded;

    /** Those of its payments that were not the price, and have gone back in full. */
    @ElementCollection
    @CollectionTable(schema = "booking", name = "returned_payments", joinColumns = @JoinColumn(name = "booking_id"))
    @Column(name = "payment_id")
    private Set<UUID> returnedPayments = new HashSet<>();

    /** This and the next are for {@link BookingWarnings}. */
    @Column(name = "unpaid_since")
    private @Nullable Instant unpaidSince;

    @Column(name = "charged_back_at")
    private @Nullable Instant chargedBackAt;

    record View(
            UUID id,
            String state,
            String paymentState,
            String tenantId,
            String resourceId,
            String email,
            Instant start,
            Instant end,
            long amount,
            @Nullable String currency,
            @Nullable String provider,
            @Nullable Buyer buyer,
            @Nullable String vat,
            @Nullable String seasonId,
            Instant createdAt) {}

    protected Booking() {}

    Booking(UUID id, BookingRequest request) {
        this.id = id;
        this.tenantId = request.tenantId();
        this.resourceId = request.resourceId();
        this.email = request.email();
        this.start = request.start();
        this.end = request.end();
        this.amount = request.price().minor();
        this.currency = request.price().currency();
        this.provider = request.provider();
        this.billing = request.billing() == null ? null : Json.MAPPER.writeValueAsString(request.billing());
    }

    BookingCreated created() {
        return new BookingCreated(id, tenantId, resourceId, email, start, end, price(), billing());
    }

    BookingApproved approve() {
        decide(State.APPROVED);
        if (provider == Provider.INVOICE) {
            paymentState = PaymentState.AWAITING;
        } else {
            unpaidSince = Instant.now();
        }
        return new BookingApproved(id, tenantId, resourceId, start, end, price(), requireNonNull(provider), billing());
    }

    BookingRejected reject() {
        decide(State.REJECTED);
        return new BookingRejected(id, tenantId);
    }

    BookingCancelled cancel() {
        if (state == State.REJECTED || state == State.CANCELLED) {
            throw Problem.conflict("state is " + Input.lowerCase(state) + ", so the booking cannot be cancelled");
        }
        state = State.CANCELLED;
        return new BookingCancelled(id, tenantId);
    }

    PaymentRequested payAgain() {
        if (provider == Provider.INVOICE) {
            throw Problem.conflict("provider is invoice, so the buyer pays at its bank");
        }
        if (state != State.APPROVED || seasonId != null) {
            throw Problem.conflict(
                    seasonId != null
                            ? "A season's slot has no payment"
                            : "state is " + Input.lowerCase(state)
                                    + ", and only a booking that is approved can get a new payment");
        }
        if (paymentState != PaymentState.FAILED || !paymentEnded) {
            throw Problem.conflict("paymentState is " + paymentState() + ", and the last payment "
                    + (paymentState == PaymentState.MISMATCHED ? "has money" : "can still be paid"));
        }
        paymentState = PaymentState.AWAITING;
        paymentEnded = false;
        remaining = null;
        refundSequence = 0;
        return new PaymentRequested(
                id, tenantId, price(), requireNonNull(provider), ++paymentAttempt, resourceId, start);
    }

    void paymentFailed(PaymentFailed failure) {
        boolean isCurrent = requireNonNullElse(failure.attempt(), 1) == paymentAttempt;
        if (failure.reason().equals(PaymentFailed.RETURNED)) {
            // It need not be the current attempt, since an earlier one's money ends the later ones.
            if (returnedPayments.add(failure.paymentId())
                    && (paymentState == PaymentState.MISMATCHED
                            || (isCurrent && paymentState != PaymentState.CAPTURED))) {
                paymentState = PaymentState.FAILED;
                paymentEnded = true;
            }
        } else if (isCurrent) {
            advance(PaymentState.FAILED);
            paymentEnded |= !failure.canRetry();
        }
    }

    private void decide(State decision) {
        if (state != State.PENDING_APPROVAL) {
            throw Problem.conflict("state is " + Input.lowerCase(state)
                    + ", and only a booking that is pending_approval can be " + Input.lowerCase(decision));
        }
        state = decision;
    }

    void captured(PaymentCaptured capture) {
        if (capture.received().equals(price())) {
            paymentState = PaymentState.CAPTURED;
            state = state == State.APPROVED ? State.PAID : state;
        } else if (!returnedPayments.contains(capture.paymentId())) {
            advance(PaymentState.MISMATCHED);
        }
    }

    void settled(BookingSettled settlement) {
        if (settlement.sequence() > invoiceSequence) {
            invoiceSequence = settlement.sequence();
            paymentState = settlement.paid() ? PaymentState.CAPTURED : PaymentState.AWAITING;
            if (state != State.CANCELLED) {
                state = settlement.paid() ? State.PAID : State.APPROVED;
            }
        }
    }

    void refundChanged(RefundEvent change) {
        if (change.sequence() > refundSequence && !returnedPayments.contains(change.paymentId())) {
            refundSequence = change.sequence();
            remaining = change.remaining().minor();
        }
    }

    void disputeClosed(DisputeClosed dispute, Instant time) {
        if (!returnedPayments.contains(dispute.paymentId())) {
            chargedBackAt = dispute.returnedInAll() < dispute.amount().minor() ? time : null;
        }
    }

    /** An operator has chosen to leave it as it is, unpaid or charged back. */
    void keep() {
        unpaidSince = null;
        chargedBackAt = null;
    }

    State state() {
        return state;
    }

    private String paymentState() {
        if (remaining != null && remaining == 0) {
            return "refunded";
        }
        return remaining != null && remaining < amount && paymentState == PaymentState.CAPTURED
                ? "partly_refunded"
                : Input.lowerCase(paymentState);
    }

    void advance(PaymentState next) {
        if (next.compareTo(paymentState) > 0) {
            paymentState = next;
        }
    }

    private Money price() {
        return new Money(amount, requireNonNull(currency));
    }

    private @Nullable Billing billing() {
        return billing == null ? null : Json.MAPPER.readValue(billing, Billing.class);
    }

    View view() {
        Billing invoiced = billing();
        return new View(
                id,
                Input.lowerCase(state),
                paymentState(),
                tenantId,
                resourceId,
                email,
                start,
                end,
                amount,
                currency,
                provider == null ? null : provider.id(),
                invoiced == null ? null : invoiced.buyer(),
                invoiced == null ? null : invoiced.vat(),
                seasonId,
                createdAt());
    }
}
