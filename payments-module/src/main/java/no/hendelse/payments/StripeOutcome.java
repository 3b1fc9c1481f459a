package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.catalog.BookingEvent;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.StripeWebhookReceived;
import no.hendelse.http.Input;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/**
 * What a Stripe event says became of an intent. It is read from the JSON, because stripe-java's own model comes out
 * empty for an event in another API version than the library's.
 */
record StripeOutcome(Kind kind, String stripeEventId, String intentId, JsonNode intent) {
    enum Kind {
        SUCCEEDED,
        FAILED,
        CANCELED
    }

    /** Charge events are left out on purpose: they describe the same payments again. */
    private static final Map<String, Kind> KINDS = Map.of(
            "payment_intent.succeeded", Kind.SUCCEEDED,
            "payment_intent.payment_failed", Kind.FAILED,
            "payment_intent.canceled", Kind.CANCELED);

    /** Empty for an event that settles no intent. */
    static Optional<StripeOutcome> of(StripeWebhookReceived event) {
        if (event.type().isEmpty()) {
            throw new PermanentFailure("The webhook is signed by Stripe, but its body is not JSON with a type."
                    + " Look it up in Stripe's dashboard, and discard it if it is no payment");
        }
        Kind kind = KINDS.get(event.type());
        return kind == null || event.intentId() == null
                ? Optional.empty()
                : Optional.of(new StripeOutcome(
                        kind,
                        event.stripeEventId(),
                        event.intentId(),
                        WebhookRequest.json(event.body().getBytes(UTF_8)).at("/data/object")));
    }

    /** Our id for the payment, if we made the intent and it has money. A spare intent that fails or is cancelled is no news. */
    Optional<UUID> paymentId() {
        return text("/metadata/" + StripeIntents.PAYMENT_ID)
                .filter(id -> kind == Kind.SUCCEEDED)
                .flatMap(Input::uuid);
    }

    Optional<? extends BookingEvent> applyTo(Payment payment) {
        return switch (kind) {
            case SUCCEEDED -> payment.capture(received());
            case FAILED ->
                payment.fail(
                        text("/last_payment_error/charge").orElse(stripeEventId),
                        text("/last_payment_error/code").orElse("declined"),
                        true);
            case CANCELED ->
                payment.fail(stripeEventId, text("/cancellation_reason").orElse("canceled"), false);
        };
    }

    private Money received() {
        JsonNode amount = intent.path("amount_received");
        if (!amount.isIntegralNumber() || !amount.canConvertToLong() || amount.longValue() <= 0) {
            throw new PermanentFailure("Stripe says that " + intentId + " succeeded, but its amount_received is "
                    + (amount.isMissingNode() ? "missing" : amount + " and not a positive whole number"));
        }
        String currency = text("/currency").orElse("");
        try {
            return StripeAmounts.fromStripe(amount.longValue(), currency);
        } catch (IllegalArgumentException e) {
            throw new PermanentFailure(
                    "Stripe says that " + intentId + " succeeded, but its currency '" + currency + "' is unknown", e);
        }
    }

    private Optional<String> text(String pointer) {
        return intent.at(pointer).stringValueOpt();
    }
}
