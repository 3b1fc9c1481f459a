package no.hendelse.bus.internal.outbox;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** An event as it was at the moment of its fire, ready to be stored. */
public record FiredEvent(
        String id,
        String topic,
        int version,
        @Nullable String key,
        @Nullable String tenantId,
        String correlationId,
        @Nullable String causationId,
        String payload,
        @Nullable String trace,
        List<String> references) {

    /** As one text, since rows of arrays cannot be passed as an array. The statements split it again. */
    @Nullable
    String joinedReferences() {
        return references.isEmpty() ? null : String.join("\u001f", references);
    }

    Sql bind(Sql insert) {
        return insert.with("id", id)
                .with("topic", topic)
                .with("version", version)
                .with("key", key)
                .with("tenant", tenantId)
                .with("correlation", correlationId)
                .with("cause", causationId)
                .with("payload", payload)
                .with("trace", trace)
                .with("refs", joinedReferences());
    }

    /** With no cause, it shares the correlation of the first event of its transaction, if it is not that. */
    public static FiredEvent of(
            Topic topic,
            DomainEvent event,
            Environment environment,
            @Nullable String firstCorrelation,
            Tracing tracing) {
        String id = EventIds.next(environment);
        Optional<Envelope> cause = Cause.current();
        return new FiredEvent(
                id,
                topic.name(),
                topic.version(),
                topic.keyOf(event),
                topic.tenantOf(event),
                cause.map(Envelope::correlationId).orElse(requireNonNullElse(firstCorrelation, id)),
                cause.map(Envelope::id).orElse(null),
                topic.write(event),
                tracing.fired(topic.name(), id),
                topic.referencesOf(event));
    }
}
