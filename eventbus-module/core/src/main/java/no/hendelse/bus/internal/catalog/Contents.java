package no.hendelse.bus.internal.catalog;

import org.jspecify.annotations.Nullable;

/**
 * The JSON of a stored event.
 *
 * @param context that of the host's {@link no.hendelse.bus.EventContext}, if the event has one
 */
public record Contents(String payload, @Nullable String context) {}
