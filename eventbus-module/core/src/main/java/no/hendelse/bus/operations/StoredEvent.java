package no.hendelse.bus.operations;

import no.hendelse.bus.Envelope;
import tools.jackson.databind.JsonNode;

/** An event in the outbox, with its payload as JSON. */
public record StoredEvent(Envelope envelope, JsonNode data) {}
