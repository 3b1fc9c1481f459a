package no.hendelse.payments;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Transient;
import java.time.Instant;
import java.util.Optional;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.PaymentFailed;
import no.hendelse.catalog.PaymentIntentCreated;
import no.hendelse.catalog.Provider;
import org.jspecify.annotations.Nullable;

/** How far a payment has come at its provider, and whether its booking still waits for it. */
@Embeddable
public class Intent {

    @Enumerated(EnumType.STRING)
    private PaymentState state = PaymentState.CREATED;

    @Column(name = "intent_id")
    private @Nullable String intentId;

    @Column(name = "client_secret")
    private @Nullable String clientSecret;

    @Column(name = "redirect_url")
    private @Nullable String redirectUrl;

    /** Whether the booking has moved on, since another payment has paid it or this one has gone back. More money is then unclaimed. */
    private boolean superseded;

    private @Nullable String refusal;

    @Column(name = "refused_at")
    private @Nullable Instant refusedAt;

    @Column(name = "booking_cancelled")
    private boolean bookingCancelled;

    @SuppressWarnings("NullAway.Init")
    @Transient
    private Payment payment;

    protected Intent() {}

    /** JPA gives an embedded object no way to its owner, so the owner calls this before each use. */
    Intent of(Payment owner) {
        payment = owner;
        return this;
    }

    /** For money that has come with no payment waiting for it. */
    void adopt(String intent) {
        intentId = intent;
        superseded = true;
    }

    /** Money has arrived, which with any earlier part is the price or not. */
    void paid(boolean isThePrice) {
        state = superseded ? PaymentState.UNCLAIMED : isThePrice ? PaymentState.CAPTURED : PaymentState.MISMATCHED;
    }

    /** Has the provider make it, under a description that the booker will recognise. */
    void begin(@Nullable String description) {
        switch (payment.provider()) {
            case STRIPE ->
                payment.announce(new Calls.CreateAtStripe(
                        payment.bookingId(), payment.tenantId(), payment.id(), payment.asked(), description));
            case VIPPS ->
                payment.announce(new Calls.CreateAtVipps(
                        payment.bookingId(), payment.tenantId(), payment.id(), payment.asked(), description));
            case SIMULATOR -> attach("sim_" + payment.id());
            case INVOICE -> throw new IllegalStateException("An invoiced booking has no payment");
        }
    }

    /**
     * A webhook may tell us of the intent before the call that made it has returned.
     *
     * @return false if the payment has another intent
     */
    boolean attach(String intent) {
        if (intentId == null) {
            intentId = intent;
            advance(PaymentState.PENDING);
            payment.announce(new PaymentIntentCreated(
                    payment.bookingId(), payment.tenantId(), payment.id(), payment.provider(), intent));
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
            payment.announce(
                    isWanted()
                            ? new Calls.CaptureAtVipps(payment.bookingId(), payment.tenantId(), payment.id(), held)
                            : new Calls.CancelAtVipps(payment.bookingId(), payment.tenantId(), payment.id()));
        }
    }

    /** Each of a booker's tries can fail, so the provider's id for the try tells a new failure from a repeated report. */
    void decline(String tryId, String reason) {
        if (state.compareTo(PaymentState.FAILED) <= 0 && payment.addFailedTry(tryId)) {
            state = PaymentState.FAILED;
            payment.announce(new PaymentFailed(
                    payment.bookingId(), payment.tenantId(), payment.id(), intentId, reason, true, payment.attempt()));
        }
    }

    /** It can no longer be paid. A capture that is reported afterwards counts all the same. */
    void end(String reason) {
        if (advance(PaymentState.CANCELLED) && !superseded) {
            payment.announce(new PaymentFailed(
                    payment.bookingId(), payment.tenantId(), payment.id(), intentId, reason, false, payment.attempt()));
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
        bookingCancelled = payment.attempt() > 0;
    }

    /** Another payment has paid the booking. */
    void supersede() {
        if (payment.captured().minor() == 0 && !superseded) {
            boolean wanted = isWanted();
            superseded = true;
            if (wanted) {
                stop();
            }
        }
    }

    /** Once money that was not the price has all gone back, the booker can pay again. */
    void endIfReturned() {
        if (state == PaymentState.MISMATCHED
                && isWanted()
                && payment.unreturned().minor() == 0
                && !payment.disputes().hasOpenChargeback()) {
            if (payment.provider() == Provider.VIPPS) {
                stop();
            }
            superseded = true;
            payment.announce(new PaymentFailed(
                    payment.bookingId(),
                    payment.tenantId(),
                    payment.id(),
                    intentId,
                    PaymentFailed.RETURNED,
                    false,
                    payment.attempt()));
        }
    }

    /** Has the provider take no more. */
    private void stop() {
        if (state.isOpen() || state == PaymentState.MISMATCHED) {
            switch (payment.provider()) {
                case STRIPE ->
                    payment.announce(new Calls.CancelAtStripe(payment.bookingId(), payment.tenantId(), payment.id()));
                case VIPPS ->
                    payment.announce(new Calls.CancelAtVipps(payment.bookingId(), payment.tenantId(), payment.id()));
                case SIMULATOR -> end("canceled");
                case INVOICE -> throw new IllegalStateException("An invoiced booking has no payment");
            }
        }
    }

    private boolean advance(PaymentState next) {
        boolean forward = next.compareTo(state) > 0;
        state = forward ? next : state;
        return forward;
    }

    /** Whether its booking still waits for the money. */
    boolean isWanted() {
        return !bookingCancelled && !superseded;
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

    boolean isSuperseded() {
        return superseded;
    }

    PaymentState state() {
        return state;
    }

    Optional<String> id() {
        return Optional.ofNullable(intentId);
    }

    @Nullable
    String clientSecret() {
        return clientSecret;
    }

    @Nullable
    String redirectUrl() {
        return redirectUrl;
    }
}
