package no.hendelse.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import java.security.MessageDigest;
import java.util.HexFormat;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.SignicatWebhookReceived;
import no.hendelse.http.Hmac;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/** Verifies Signicat's callbacks, and keys each by the session that it is about. */
@ApplicationScoped
class SignicatWebhook implements WebhookProvider {
    @Override
    public String name() {
        return "signicat";
    }

    /** No time is signed, so deduplication is what stops a replay. */
    @Override
    public boolean isSigned(WebhookRequest request, String secret) {
        return request.header("X-Signicat-Signature")
                .map(String::strip)
                .filter(hex -> hex.matches("\\p{XDigit}{64}"))
                .filter(hex -> MessageDigest.isEqual(
                        HexFormat.of().parseHex(hex), Hmac.sha256(secret.getBytes(UTF_8), request.body())))
                .isPresent();
    }

    @Override
    public Received read(WebhookRequest request, Environment environment) {
        JsonNode body = request.json();
        String id = WebhookRequest.key(body, "/id").orElseGet(request::digest);
        return new Received(
                id,
                new SignicatWebhookReceived(
                        id,
                        WebhookRequest.key(body, "/sender").orElse(""),
                        WebhookRequest.key(body, "/eventName").orElse(""),
                        WebhookRequest.key(body, "/eventData/sessionId")
                                .or(() -> WebhookRequest.key(body, "/eventData/id"))
                                .orElse(null),
                        new String(request.body(), UTF_8)),
                WebhookRequest.time(body, "/timestamp").orElse(null));
    }
}
