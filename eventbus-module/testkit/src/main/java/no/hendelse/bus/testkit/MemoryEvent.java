package no.hendelse.bus.testkit;

import java.time.Instant;
import no.hendelse.bus.Envelope;

/** A row of the outbox. */
record MemoryEvent(Rules.Stored stored, Instant dueAt) {
    Envelope envelope() {
        return stored.envelope();
    }
}
