package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.UUID;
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
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

@Subscriber(value = "payments", batch = 50)
class PaymentsSubscriber {
    @Inject
    Payments payments;

    @Inject
    Checks checks;

    @Inject
    StripeEvents stripe;

    @Inject
    UnknownMoney unknown;

    @Handles
    void on(BookingApproved event) {
        payments.create(new PaymentRequested(event.bookingId(), event.tenantId(), event.price(), event.provider(), 1));
    }

    @Handles
    void on(PaymentRequested event) {
        payments.create(event);
    }

    @Handles
    void on(BookingCancelled event) {
        payments.cancel(event.bookingId());
    }

    @Handles
    void on(StripeWebhookReceived event, Envelope envelope) {
        JsonNode object = json(event.type(), event.body()).at("/data/object");
        if (event.intentId() != null) {
            stripe.read(event, event.intentId(), object, envelope.createdAt());
        }
    }

    @Handles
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

    private static JsonNode json(String type, String body) {
        if (type.isEmpty()) {
            throw new PermanentFailure("The webhook is signed, but its body is not JSON that names an event."
                    + " Look it up in the provider's dashboard, and discard it if it is no payment");
        }
        return WebhookRequest.json(body.getBytes(UTF_8));
    }
}
