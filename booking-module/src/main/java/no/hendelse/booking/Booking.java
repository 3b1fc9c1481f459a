package no.hendelse.booking;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCreated;
import no.hendelse.catalog.BookingRejected;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Listed;

/** A resource, held for one booker from the moment it is asked for until it is rejected. */
@Entity
@Table(schema = "booking", name = "bookings")
public class Booking extends Listed {
    enum State {
        PENDING_APPROVAL,
        APPROVED,
        PAID,
        REJECTED
    }

    /** In the order that it may move in. A payment that failed can still be captured, but never the other way round. */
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
    private String currency;

    @Enumerated(EnumType.STRING)
    private Provider provider;

    @Enumerated(EnumType.STRING)
    private State state = State.PENDING_APPROVAL;

    @Enumerated(EnumType.STRING)
    @Column(name = "payment_state")
    private PaymentState paymentState = PaymentState.NONE;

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
            String currency,
            String provider,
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
    }

    BookingCreated created() {
        return new BookingCreated(id, tenantId, resourceId, email, start, end, price());
    }

    BookingApproved approve() {
        decide(State.APPROVED);
        return new BookingApproved(id, tenantId, resourceId, start, end, price(), provider);
    }

    BookingRejected reject() {
        decide(State.REJECTED);
        return new BookingRejected(id, tenantId);
    }

    private void decide(State decision) {
        if (state != State.PENDING_APPROVAL) {
            throw Problem.conflict("state is " + Input.lowerCase(state)
                    + ", and only a booking that is pending_approval can be " + Input.lowerCase(decision));
        }
        state = decision;
    }

    void captured(Money received) {
        boolean paid = received.equals(price());
        advance(paid ? PaymentState.CAPTURED : PaymentState.MISMATCHED);
        if (paid && state == State.APPROVED) {
            state = State.PAID;
        }
    }

    void advance(PaymentState next) {
        if (next.compareTo(paymentState) > 0) {
            paymentState = next;
        }
    }

    private Money price() {
        return new Money(amount, currency);
    }

    View view() {
        return new View(
                id,
                Input.lowerCase(state),
                Input.lowerCase(paymentState),
                tenantId,
                resourceId,
                email,
                start,
                end,
                amount,
                currency,
                Input.lowerCase(provider),
                createdAt());
    }
}
