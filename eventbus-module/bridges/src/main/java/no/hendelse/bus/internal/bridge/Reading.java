package no.hendelse.bus.internal.bridge;

import java.time.Instant;
import java.util.List;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.bridge.Incoming;
import org.jspecify.annotations.Nullable;

/** What a message turns out to be. Its keys are those that it may hold, or be held by: the one that it names comes first. */
sealed interface Reading {
    List<String> keys();

    /** A tombstone, a type that the bridge does not import, or one of our own events. */
    record Unwanted() implements Reading {
        @Override
        public List<String> keys() {
            return List.of();
        }
    }

    /** One that has been read into an event. Its time is its own, or else the broker's. */
    record Wanted(
            List<String> keys,
            String deduplicationKey,
            DomainEvent event,
            @Nullable String trace,
            @Nullable Instant time)
            implements Reading {
        Wanted with(DomainEvent other) {
            return new Wanted(keys, deduplicationKey, other, trace, time);
        }
    }

    /**
     * One that is wanted, or may be, and cannot be made an event of.
     *
     * @param reason quotes no personal data
     * @param time its own, or else the broker's
     * @param mayBeKept false for a message from the other environment, whose data must not enter this database
     */
    record Unreadable(
            List<String> keys,
            String reason,
            Incoming message,
            @Nullable Instant time,
            boolean mayBeKept) implements Reading {}
}
