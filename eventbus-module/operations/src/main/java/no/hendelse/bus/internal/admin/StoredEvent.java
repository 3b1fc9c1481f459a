package no.hendelse.bus.internal.admin;

import java.time.Instant;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An event in the outbox, with its payload as JSON.
 *
 * @param context the host's record of who was asking, if the event has one
 * @param masked whether personal data in the payload or the context is hidden
 * @param dueAt set for a job that was enqueued for later
 * @param relayed whether its deliveries have been made
 */
public record StoredEvent(
        Envelope envelope,
        JsonNode data,
        @Nullable JsonNode context,
        boolean masked,
        @Nullable Instant dueAt,
        boolean relayed) {

    /** For a screen, where passwords and secrets stay hidden even after a reveal. It has the fields {@code data} and {@code context}. */
    public JsonNode withoutSecrets() {
        return SecretMask.hide(Json.MAPPER.createObjectNode().set("data", data).set("context", context));
    }
}
