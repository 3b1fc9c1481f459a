package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.StripeWebhookReceived;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Verifies Stripe's webhooks, and keys each by the intent that it is about. */
@ApplicationScoped
class StripeWebhook implements WebhookProvider {
    @Inject
    StripeAccounts accounts;

    @Override
    public String name() {
        return "stripe";
    }

    @Override
    public boolean isSigned(WebhookRequest request, Environment environment) {
        return request.header("Stripe-Signature")
                .filter(header -> StripeSignature.isValid(
                        header, request.body(), accounts.webhookSecrets(environment), Instant.now()))
                .isPresent();
    }

    @Override
    public Received read(WebhookRequest request, Environment environment) {
        String body = new String(request.body(), UTF_8);
        JsonNode event;
        try {
            event = Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            throw Problem.badRequest("The body is not valid JSON: " + e.getOriginalMessage());
        }
        JsonNode livemode = event.path("livemode");
        if (livemode.isBoolean() && livemode.booleanValue() != (environment == Environment.LIVE)) {
            throw Problem.badRequest(
                    "livemode is " + livemode + ", but the event is signed with a " + environment.id() + " secret");
        }
        String id = Input.text("id", event.path("id").stringValue(""));
        return new Received(
                id, new StripeWebhookReceived(id, event.path("type").stringValue(""), intentId(event), body));
    }

    /** A charge or a refund names its intent; a thin event has no object at all. */
    private static @Nullable String intentId(JsonNode event) {
        JsonNode object = event.at("/data/object");
        boolean isIntent = event.path("type").stringValue("").startsWith("payment_intent.");
        return Input.optional(
                        "The intent's id",
                        object.path(isIntent ? "id" : "payment_intent").stringValue(""))
                .orElse(null);
    }
}
