package no.hendelse.bus.testkit;

import java.time.Instant;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.spi.testkit.Rules;

/** A row of the outbox. */
record MemoryEvent(Rules.Stored stored, Instant dueAt) {
    Envelope envelope() {
        return stored.envelope();
    }
}
