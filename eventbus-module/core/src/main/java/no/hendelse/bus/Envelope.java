package no.hendelse.bus;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the bus knows of an event besides its payload.
 *
 * @param id unique, and shows the environment: {@code evt_live_…} or {@code evt_sandbox_…}
 * @param version the {@link EventTopic#version()} that the event was fired with
 * @param key the value of its {@link Key}
 * @param tenantId the value of its {@link Tenant}. If the record marks no tenant, the tenant of the event's cause or of its {@link EventContext}
 * @param correlationId the id of the first event in its chain of causes
 * @param causationId the id of the event whose handler fired it
 * @param trace the W3C {@code traceparent} of its fire, if the server has tracing on
 */
public record Envelope(
        String id,
        String topic,
        int version,
        @Nullable String key,
        @Nullable String tenantId,
        Environment environment,
        Instant createdAt,
        String correlationId,
        @Nullable String causationId,
        @Nullable String trace) {}
