package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.StripeWebhookReceived;
import no.hendelse.http.Problem;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/** Verifies Stripe's webhooks, and keys each by the intent that it is about. */
@ApplicationScoped
class StripeWebhook implements WebhookProvider {

    @Override
    public String name() {
        return "stripe";
    }

    @Override
    public boolean isSigned(WebhookRequest request, String secret) {
        return request.header("Stripe-Signature")
                .filter(header -> StripeSignature.isValid(header, request.body(), List.of(secret), Instant.now()))
                .isPresent();
    }

    @Override
    public Received read(WebhookRequest request, Environment environment) {
        JsonNode event = request.json();
        JsonNode livemode = event.path("livemode");
        if (livemode.isBoolean() && livemode.booleanValue() != (environment == Environment.LIVE)) {
            throw Problem.badRequest(
                    "livemode is " + livemode + ", but the event is signed with a " + environment.id() + " secret");
        }
        String id = WebhookRequest.key(event, "/id").orElseGet(request::digest);
        String type = WebhookRequest.key(event, "/type").orElse("");
        // A charge or a refund names its intent; a thin event has no object at all.
        Optional<String> intentId = WebhookRequest.key(
                event, type.startsWith("payment_intent.") ? "/data/object/id" : "/data/object/payment_intent");
        return new Received(
                id,
                new StripeWebhookReceived(id, type, intentId.orElse(null), new String(request.body(), UTF_8)),
                WebhookRequest.time(event, "/created").orElse(null));
    }
}
