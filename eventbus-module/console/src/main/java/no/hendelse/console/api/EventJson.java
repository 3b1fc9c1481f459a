package no.hendelse.console.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.StoredEvent;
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
        JsonNode data,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<DeliveryJson> deliveries) {

    static EventJson of(StoredEvent event, @Nullable List<DeliveryJson> deliveries) {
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
                event.data(),
                deliveries);
    }
}
