package no.hendelse.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.http.StandardSignature;
import tools.jackson.databind.JsonNode;

/** A provider that signs as the Standard Webhooks specification says, as Hendelse's own endpoints do. */
public abstract class StandardWebhookProvider implements WebhookProvider {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    /** The event that stands for this body, which is {@code {type, timestamp, data}} from Hendelse. Empty for one of no interest, such as a test. */
    protected abstract Optional<DomainEvent> event(JsonNode body);

    @Override
    public boolean isSigned(WebhookRequest request, String secret) {
        List<String> given =
                List.of(request.header("webhook-signature").orElse("").split(" "));
        return request.header("webhook-timestamp")
                .filter(time -> time.matches("\\d{1,12}"))
                .map(Long::parseLong)
                .filter(time -> Math.abs(Instant.now().getEpochSecond() - time) <= TOLERANCE.toSeconds())
                .flatMap(time ->
                        request.header("webhook-id").map(id -> StandardSignature.of(secret, id, time, request.body())))
                .filter(expected -> given.stream()
                        .anyMatch(one -> MessageDigest.isEqual(one.getBytes(UTF_8), expected.getBytes(UTF_8))))
                .isPresent();
    }

    @Override
    public Received read(WebhookRequest request, Environment environment) {
        JsonNode body = request.json();
        return new Received(
                request.header("webhook-id").orElseThrow(),
                event(body).orElse(null),
                WebhookRequest.time(body, "/timestamp").orElse(null));
    }
}
