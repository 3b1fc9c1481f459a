package no.hendelse.bus.internal.admin;

import java.time.Instant;
import no.hendelse.bus.operations.InvalidRequest;
import org.jspecify.annotations.Nullable;

/**
 * Picks events; a null matches any. {@code since} and {@code until} bound when they were created.
 *
 * @param search an event's id, key, tenant, correlation or {@link no.hendelse.bus.Reference}
 */
public record EventFilter(
        @Nullable String search,
        @Nullable String topic,
        @Nullable String key,
        @Nullable String tenantId,
        @Nullable String correlationId,
        @Nullable Instant since,
        @Nullable Instant until) {

    public EventFilter {
        InvalidRequest.requireInOrder(since, until);
    }
}
