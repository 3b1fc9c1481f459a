package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
import no.hendelse.catalog.PaymentRequested;
import no.hendelse.catalog.Provider;
import no.hendelse.catalog.StripeWebhookReceived;
import no.hendelse.catalog.VippsWebhookReceived;
import no.hendelse.http.Input;
import no.hendelse.platform.DiscardedEvents;
import no.hendelse.webhooks.WebhookRequest;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Subscriber(value = PaymentsSubscriber.NAME, concurrency = 2, batch = 50)
class PaymentsSubscriber {
    static final String NAME = "payments";

    private static final String NO_PAYMENT =
            "The booker is told that the payment has failed, and the booking can get a new one.";

    private static final String WEBHOOK =
            "The provider is asked about the payment instead. Money that matches no payment shows on the overview after the next close.";

    @Inject
    DiscardedEvents discardedEvents;

    @Inject
    PaymentTable table;

    @Inject
    Payments payments;

    @Inject
    Checks checks;

    @Inject
    StripeEvents stripe;

    @Inject
    UnknownMoney unknown;

    @Handles(ifDiscarded = NO_PAYMENT)
    void on(BookingApproved event) {
        firstRequest(event).ifPresent(payments::create);
    }

    @Handles(ifDiscarded = NO_PAYMENT)
    void on(PaymentRequested event) {
        payments.create(event);
    }

    @Handles(ifDiscarded = DiscardedEvents.APPLIED)
    void on(BookingCancelled event) {
        payments.cancel(event.bookingId());
    }

    @Handles(ifDiscarded = WEBHOOK)
    void on(StripeWebhookReceived event, Envelope envelope) {
        JsonNode object = json(event.type(), event.body()).at("/data/object");
        if (event.intentId() != null) {
            stripe.read(event, event.intentId(), object, envelope.createdAt());
        }
    }

    @Handles(ifDiscarded = WEBHOOK)
    void on(VippsWebhookReceived event, Envelope envelope) {
        JsonNode body = json(event.name(), event.body());
        Optional<UUID> id = Optional.ofNullable(event.reference()).flatMap(Input::uuid);
        if (id.isEmpty()
                || !body.path("success").asBoolean(false)
                || !VippsAccount.isOurs(body.path("msn").asString(""))) {
            return;
        }
        boolean known = payments.report(Provider.VIPPS, id.get(), payment -> {
            if (!VippsReports.applyCallback(event.name(), body, payment)) {
                checks.now(payment);
            }
        });
        String operation = event.name() + ":" + event.pspReference();
        if (!known && event.name().equals("CAPTURED")) {
            unknown.captured(
                    Provider.VIPPS,
                    id.get().toString(),
                    operation,
                    VippsReports.money(body.path("amount"), id.get()),
                    envelope.createdAt());
        } else if (!known && event.name().equals("REFUNDED")) {
            unknown.refunded(
                    id.get().toString(),
                    operation,
                    VippsReports.money(body.path("amount"), id.get()).minor());
        }
    }

    @Handles(ifDiscarded = DiscardedEvents.PREVIEW)
    void on(Review review) {
        payments.change(review.paymentId(), payment -> {
            if (review.stranded()) {
                payment.intent().giveUp();
                checks.now(payment);
            }
        });
    }

    void discarded(@Observes Discarded discarded) {
        DomainEvent event = discarded.event();
        if (!discarded.subscriber().equals(NAME)) {
            return;
        }
        if (event instanceof BookingApproved approval) {
            firstRequest(approval).ifPresent(this::giveUp);
        } else if (event instanceof PaymentRequested request) {
            giveUp(request);
        } else if (event instanceof BookingCancelled cancellation) {
            on(cancellation);
        } else if (event instanceof StripeWebhookReceived webhook) {
            ask(Provider.STRIPE, webhook.intentId());
        } else if (event instanceof VippsWebhookReceived webhook) {
            ask(Provider.VIPPS, webhook.reference());
        } else {
            discardedEvents.add(discarded);
        }
    }

    private void ask(Provider provider, @Nullable String intentId) {
        Optional.ofNullable(intentId)
                .flatMap(intent -> table.idOfIntent(provider, intent))
                .ifPresent(id -> payments.change(id, checks::now));
    }

    private void giveUp(PaymentRequested request) {
        payments.create(request, payment -> payment.intent().giveUp());
    }

    /** Empty for a booking that is invoiced. */
    private static Optional<PaymentRequested> firstRequest(BookingApproved event) {
        return event.provider() == Provider.INVOICE
                ? Optional.empty()
                : Optional.of(new PaymentRequested(
                        event.bookingId(),
                        event.tenantId(),
                        event.price(),
                        event.provider(),
                        1,
                        event.resourceId(),
                        event.start()));
    }

    private static JsonNode json(String type, String body) {
        if (type.isEmpty()) {
            throw new PermanentFailure("The webhook is signed, but its body is not JSON that names an event."
                    + " Look it up in the provider's dashboard, and discard it if it is no payment");
        }
        return WebhookRequest.json(body.getBytes(UTF_8));
    }
}
