package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.PaymentCreated;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.platform.Schema;
import org.jspecify.annotations.Nullable;

/** The use cases of payments. A payment is locked before it changes, so its events are fired in the order they happened. */
@ApplicationScoped
class Payments {
    @Produces
    static final Schema SCHEMA = new Schema("payments");

    @Inject
    EntityManager entities;

    @Inject
    Event<BookingEvent> events;

    @Inject
    EventBus bus;

    void create(BookingApproved booking) {
        if (!entities.createQuery("select p.id from Payment p where p.bookingId = :booking", UUID.class)
                .setParameter("booking", booking.bookingId())
                .getResultList()
                .isEmpty()) {
            return;
        }
        Payment payment = new Payment(booking);
        entities.persist(payment);
        PaymentCreated created = payment.created();
        events.fire(created);
        switch (booking.provider()) {
            case STRIPE ->
                bus.enqueue(new CreateStripeIntent(
                        created.bookingId(), created.tenantId(), created.paymentId(), created.amount()));
            case SIMULATOR -> payment.attach("sim_" + created.paymentId(), null).ifPresent(events::fire);
        }
    }

    void attach(UUID id, String intentId, @Nullable String clientSecret) {
        lock(id).orElseThrow().attach(intentId, clientSecret).ifPresent(events::fire);
    }

    /** Does nothing for an intent that is not ours: the Stripe account may take other payments too. */
    void apply(StripeOutcome outcome) {
        entities
                .createQuery(
                        "select p.id from Payment p where p.provider = :provider and p.intentId = :intent", UUID.class)
                .setParameter("provider", Provider.STRIPE)
                .setParameter("intent", outcome.intentId())
                .getResultList()
                .stream()
                .findFirst()
                .or(outcome::paymentId)
                .flatMap(this::lock)
                .filter(payment -> payment.provider() == Provider.STRIPE)
                .ifPresent(payment -> {
                    payment.attach(outcome.intentId(), null).ifPresent(events::fire);
                    outcome.applyTo(payment).ifPresent(events::fire);
                });
    }

    @Transactional
    Payment.View simulate(UUID id, boolean captured) {
        Payment payment = lock(id).orElseThrow(() -> Problem.notFound(
                "There is no payment " + id + " in " + Environment.current().id()));
        if (payment.provider() != Provider.SIMULATOR) {
            throw Problem.conflict("provider is " + Input.lowerCase(payment.provider())
                    + ", and only a simulator payment can be simulated");
        }
        if (captured) {
            payment.capture(payment.asked()).ifPresent(events::fire);
        } else if (payment.isCaptured()) {
            throw Problem.conflict("state is captured, so the payment can no longer fail");
        } else {
            payment.fail(UUID.randomUUID().toString(), "card_declined", true).ifPresent(events::fire);
        }
        return payment.view();
    }

    private Optional<Payment> lock(UUID id) {
        return Optional.ofNullable(entities.find(Payment.class, id, LockModeType.PESSIMISTIC_WRITE));
    }
}
