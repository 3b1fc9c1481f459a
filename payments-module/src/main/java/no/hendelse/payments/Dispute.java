package no.hendelse.payments;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.DisputeClosed;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentDisputed;
import no.hendelse.platform.Listed;
import org.jspecify.annotations.Nullable;

/** A booker's complaint to their bank. The provider reports in any order and more than once, so it only moves forward. */
@Entity
@Table(schema = "payments", name = "disputes")
public class Dispute extends Listed {
    /** In the order that it may move in. The money has been taken in the last three. */
    enum State {
        INQUIRY,
        /** An inquiry that has ended with no chargeback. */
        DROPPED,
        OPEN,
        LOST,
        WON;

        boolean isChargeback() {
            return compareTo(OPEN) >= 0;
        }
    }

    /**
     * The provider's word on one.
     *
     * @param returned how much of the amount it has given back in all
     */
    record Report(
            String id,
            State state,
            Money amount,
            long returned,
            String reason,
            @Nullable Instant respondBy) {}

    @Id
    private UUID id;

    @ManyToOne
    @JoinColumn(name = "payment_id")
    private Payment payment;

    @Column(name = "provider_id")
    private String providerId;

    @Enumerated(EnumType.STRING)
    private State state = State.INQUIRY;

    private long amount;
    private String currency;
    private String reason;

    @Column(name = "respond_by")
    private @Nullable Instant respondBy;

    private long returned;

    @Enumerated(EnumType.STRING)
    private State told = State.INQUIRY;

    @Column(name = "told_returned")
    private long toldReturned;

    protected Dispute() {}

    Dispute(Payment payment, Report first) {
        this.id = UUID.randomUUID();
        this.payment = payment;
        this.providerId = first.id();
        this.amount = first.amount().minor();
        this.currency = first.amount().currency();
        this.reason = first.reason();
    }

    void advance(Report report) {
        if (report.state().isChargeback() && !state.isChargeback()) {
            amount = report.amount().minor();
        }
        if (report.respondBy() != null
                && (respondBy == null || report.respondBy().isAfter(respondBy))) {
            respondBy = report.respondBy();
        }
        state = Collections.max(List.of(state, report.state()));
        returned = Math.min(amount, Math.max(returned, report.returned()));
    }

    void win(long back) {
        state = State.WON;
        returned += back;
    }

    /** Announces what is news. */
    void tell() {
        if (state.isChargeback() && !told.isChargeback()) {
            payment.announce(new PaymentDisputed(
                    payment.bookingId(),
                    payment.tenantId(),
                    payment.id(),
                    payment.provider(),
                    providerId,
                    amount(),
                    reason,
                    state == State.OPEN ? respondBy : null,
                    payment.suspense()));
        }
        if (state.compareTo(State.LOST) >= 0 && (state != told || returned > toldReturned)) {
            payment.announce(new DisputeClosed(
                    payment.bookingId(),
                    payment.tenantId(),
                    payment.id(),
                    payment.provider(),
                    providerId,
                    amount(),
                    state == State.WON,
                    new Money(returned - toldReturned, currency),
                    returned,
                    payment.suspense()));
            toldReturned = returned;
        }
        told = state;
    }

    /** What the provider has taken and not given back, as far as events have told. */
    long withheld() {
        return told.isChargeback() ? amount - toldReturned : 0;
    }

    boolean isUndecided() {
        return state == State.INQUIRY || state == State.OPEN;
    }

    String providerId() {
        return providerId;
    }

    State state() {
        return state;
    }

    Money amount() {
        return new Money(amount, currency);
    }

    Optional<Instant> respondBy() {
        return Optional.ofNullable(respondBy);
    }
}
