package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.catalog.VippsWebhookReceived;
import no.hendelse.http.Hmac;
import no.hendelse.platform.PublicUrl;
import no.hendelse.webhooks.WebhookProvider;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/** Verifies Vipps's callbacks, and keys each by the payment that it is about. */
@ApplicationScoped
class VippsWebhook implements WebhookProvider {
    @Override
    public String name() {
        return "vipps";
    }

    @Override
    public boolean isSigned(WebhookRequest request, String secret) {
        return isSigned(request, secret, PublicUrl.of("/webhooks/vipps"));
    }

    /** Vipps signs the address that was registered, which a proxy changes. It documents no time limit, so deduplication is what stops a replay. */
    static boolean isSigned(WebhookRequest request, String secret, URI registered) {
        Base64.Encoder base64 = Base64.getEncoder();
        boolean defaultPort = registered.getPort() == (registered.getScheme().equalsIgnoreCase("https") ? 443 : 80);
        // With our own hash of the body and not the header's, which is all that the signature would otherwise cover.
        String signed = "POST\n" + registered.getRawPath() + "\n"
                + request.header("x-ms-date").orElse("") + ";"
                + (defaultPort ? registered.getHost() : registered.getRawAuthority()) + ";"
                + base64.encodeToString(request.sha256());
        String expected = "HMAC-SHA256 SignedHeaders=x-ms-date;host;x-ms-content-sha256&Signature="
                + base64.encodeToString(Hmac.sha256(secret.getBytes(UTF_8), signed.getBytes(UTF_8)));
        return MessageDigest.isEqual(
                expected.getBytes(UTF_8),
                request.header("Authorization").orElse("").getBytes(UTF_8));
    }

    /** There is no event id. The reference and the name alone would drop a second partial refund. */
    @Override
    public Received read(WebhookRequest request, Environment environment) {
        JsonNode body = request.json();
        Optional<String> reference = WebhookRequest.key(body, "/reference");
        Optional<String> operation = WebhookRequest.key(body, "/pspReference");
        String name = WebhookRequest.key(body, "/name").orElse("");
        String key = reference.isEmpty() || operation.isEmpty()
                ? request.digest()
                : String.join(
                        " ",
                        WebhookRequest.key(body, "/msn").orElse(""),
                        reference.get(),
                        name,
                        operation.get(),
                        String.valueOf(body.path("success").asBoolean(false)));
        return new Received(
                key,
                new VippsWebhookReceived(
                        reference.orElse(null), name, operation.orElse(null), new String(request.body(), UTF_8)),
                WebhookRequest.time(body, "/timestamp").orElse(null));
    }
}
