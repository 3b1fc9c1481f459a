package no.hendelse.bus.internal.admin;

import java.time.Instant;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.SecretMask;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An event in the outbox, with its payload as JSON.
 *
 * @param masked whether personal data in the payload is hidden
 * @param dueAt set for a job that was enqueued for later
 * @param relayed whether its deliveries have been made
 */
public record StoredEvent(
        Envelope envelope,
        JsonNode data,
        boolean masked,
        @Nullable Instant dueAt,
        boolean relayed) {

    /** For a screen, where passwords and secrets stay hidden even after a reveal. */
    public JsonNode dataWithoutSecrets() {
        return SecretMask.hide(data);
    }
}
