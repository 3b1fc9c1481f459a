package no.hendelse.payments;

import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/**
 * What Stripe's intents and refunds say of a payment. They are read from the JSON, because stripe-java's own model
 * comes out empty for an event in another API version than the library's.
 */
final class StripeReports {
    static final String PAYMENT_ID = "hendelse_payment_id";
    static final String REFUND_ID = "hendelse_refund_id";

    private StripeReports() {}

    /** Empty for an event that changes no payment. Charge events are among those: they describe the same money again. */
    static Optional<Consumer<Payment>> ofEvent(String type, String eventId, JsonNode object) {
        return switch (type) {
            case "payment_intent.succeeded" -> Optional.of(payment -> captured(object, payment));
            case "payment_intent.payment_failed" -> Optional.of(payment -> declined(object, eventId, payment));
            case "payment_intent.canceled" -> Optional.of(payment -> cancelled(object, payment));
            case "refund.created", "refund.updated", "refund.failed" ->
                Optional.of(payment -> applyRefund(object, payment));
            default -> Optional.empty();
        };
    }

    /** For an intent as it is now. */
    static void applyIntent(JsonNode intent, Payment payment) {
        switch (text(intent, "/status").orElse("")) {
            case "succeeded" -> captured(intent, payment);
            case "canceled" -> cancelled(intent, payment);
            default ->
                text(intent, "/last_payment_error/charge").ifPresent(charge -> declined(intent, charge, payment));
        }
    }

    static void applyRefund(JsonNode refund, Payment payment) {
        Refund.State state = switch (text(refund, "/status").orElse("")) {
            case "succeeded" -> Refund.State.SUCCEEDED;
            case "failed", "canceled" -> Refund.State.FAILED;
            default -> Refund.State.PENDING;
        };
        payment.refunds()
                .report(
                        text(refund, "/id").orElseThrow(() -> new PermanentFailure("Stripe's refund has no id")),
                        refundId(refund),
                        money(refund, "amount").minor(),
                        state,
                        text(refund, "/failure_reason")
                                .or(() -> text(refund, "/status"))
                                .orElse(null));
    }

    static Optional<UUID> paymentId(JsonNode intent) {
        return text(intent, "/metadata/" + PAYMENT_ID).flatMap(Input::uuid);
    }

    static Optional<UUID> refundId(JsonNode refund) {
        return text(refund, "/metadata/" + REFUND_ID).flatMap(Input::uuid);
    }

    private static void captured(JsonNode intent, Payment payment) {
        payment.capture(money(intent, "amount_received"));
    }

    private static void declined(JsonNode intent, String fallbackId, Payment payment) {
        payment.decline(
                text(intent, "/last_payment_error/charge").orElse(fallbackId),
                text(intent, "/last_payment_error/code").orElse("declined"));
    }

    private static void cancelled(JsonNode intent, Payment payment) {
        payment.end(text(intent, "/cancellation_reason").orElse("canceled"));
    }

    private static Money money(JsonNode object, String field) {
        String of = "Stripe reports on " + text(object, "/id").orElse("a payment") + ", but its ";
        long amount = ProviderCalls.minor(object.path(field), of + field);
        String currency = text(object, "/currency").orElse("");
        try {
            return StripeAmounts.fromStripe(amount, currency);
        } catch (IllegalArgumentException e) {
            throw new PermanentFailure(of + "currency '" + currency + "' is unknown", e);
        }
    }

    private static Optional<String> text(JsonNode object, String pointer) {
        return WebhookRequest.key(object, pointer);
    }
}
