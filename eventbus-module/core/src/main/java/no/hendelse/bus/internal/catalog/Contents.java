package no.hendelse.bus.internal.catalog;

import org.jspecify.annotations.Nullable;

/**
 * The JSON of a stored event.
 *
 * @param context the JSON of the host's {@link no.hendelse.bus.EventContext}, or null if the event has no context
 */
public record Contents(String payload, @Nullable String context) {}
