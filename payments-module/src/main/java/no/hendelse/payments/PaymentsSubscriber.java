package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.catalog.BookingApproved;
import no.hendelse.catalog.BookingCancelled;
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

    @Handles
    void on(BookingApproved event) {
        payments.create(event);
    }

    @Handles
    void on(BookingCancelled event) {
        payments.idOfBooking(event.bookingId()).ifPresent(id -> payments.change(id, Payment::cancelWithBooking));
    }

    @Handles
    void on(StripeWebhookReceived event) {
        JsonNode object = json(event.type(), event.body()).at("/data/object");
        String intentId = event.intentId();
        if (intentId == null) {
            return;
        }
        StripeReports.ofEvent(event.type(), event.stripeEventId(), object)
                .ifPresent(report -> payments.idOfIntent(Provider.STRIPE, intentId)
                        // A spare intent that fails or is cancelled is no news, but one that has money is.
                        .or(() -> StripeReports.paymentId(object)
                                .filter(id -> event.type().equals("payment_intent.succeeded")))
                        .ifPresent(id -> payments.report(Provider.STRIPE, id, payment -> {
                            payment.attach(intentId);
                            report.accept(payment);
                        })));
    }

    @Handles
    void on(VippsWebhookReceived event) {
        JsonNode body = json(event.name(), event.body());
        if (!body.path("success").asBoolean(false)
                || !VippsAccount.isOurs(body.path("msn").asString(""))) {
            return;
        }
        Optional.ofNullable(event.reference())
                .flatMap(Input::uuid)
                .ifPresent(id -> payments.report(Provider.VIPPS, id, payment -> {
                    if (!VippsReports.applyCallback(event.name(), body, payment)) {
                        checks.now(payment);
                    }
                }));
    }

    private static JsonNode json(String type, String body) {
        if (type.isEmpty()) {
            throw new PermanentFailure("The webhook is signed, but its body is not JSON that names an event."
                    + " Look it up in the provider's dashboard, and discard it if it is no payment");
        }
        return WebhookRequest.json(body.getBytes(UTF_8));
    }
}
