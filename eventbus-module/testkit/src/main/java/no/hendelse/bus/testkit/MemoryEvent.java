package no.hendelse.bus.testkit;

import java.time.Instant;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Topic;
import org.jspecify.annotations.Nullable;

/** A row of the outbox. */
record MemoryEvent(
        Topic topic,
        Envelope envelope,
        String payload,
        Instant dueAt,
        @Nullable String uniqueKey) {
    DomainEvent read() {
        return topic.read(payload, envelope.version());
    }
}
