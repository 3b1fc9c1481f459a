package no.hendelse.bus.operations;

import java.time.Instant;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * An event in the outbox, with its payload as JSON.
 *
 * @param masked whether some of the payload is hidden
 * @param dueAt set for a job that was enqueued for later
 * @param relayed whether its deliveries have been made
 */
public record StoredEvent(
        Envelope envelope,
        JsonNode data,
        boolean masked,
        @Nullable Instant dueAt,
        boolean relayed) {}
