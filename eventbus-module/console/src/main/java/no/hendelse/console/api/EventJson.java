package no.hendelse.console.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.FailedAttempt;
import no.hendelse.bus.internal.admin.StoredEvent;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** @param deliveries left out in lists */
record EventJson(
        String id,
        String topic,
        int version,
        @Nullable String key,
        @Nullable String tenantId,
        boolean sandbox,
        Instant createdAt,
        String correlationId,
        @Nullable String causationId,
        @Nullable String trace,
        JsonNode data,
        @Nullable JsonNode context,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Tried> deliveries) {

    record Tried(@JsonUnwrapped DeliveryStatus delivery, List<FailedAttempt> failedAttempts) {}

    static EventJson of(StoredEvent event, @Nullable List<Tried> deliveries) {
        Envelope envelope = event.envelope();
        return new EventJson(
                envelope.id(),
                envelope.topic(),
                envelope.version(),
                envelope.key(),
                envelope.tenantId(),
                envelope.environment() == Environment.SANDBOX,
                envelope.createdAt(),
                envelope.correlationId(),
                envelope.causationId(),
                envelope.trace(),
                event.data(),
                event.context(),
                deliveries);
    }
}
