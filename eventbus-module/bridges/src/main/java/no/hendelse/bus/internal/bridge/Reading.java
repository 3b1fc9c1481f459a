package no.hendelse.bus.internal.bridge;

import java.time.Instant;
import java.util.List;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.bridge.Incoming;
import org.jspecify.annotations.Nullable;

/** What a message turns out to be. Its keys are those that it may hold, or be held by: the one that it names comes first. */
sealed interface Reading {
    List<String> keys();

    /** One that is passed over. It is counted under its type, or under a reason in brackets. */
    record Unwanted(String type) implements Reading {
        static final Unwanted TOMBSTONE = new Unwanted("(empty body)");
        static final Unwanted OWN = new Unwanted("(sent by this installation)");
        static final Unwanted CIRCLING = new Unwanted("(came round a ring of bridges)");

        /** A type is shown and never erased, so one that may be an address is not named. */
        static Unwanted ofType(String type) {
            return new Unwanted(type.contains("@") ? "(a type with @)" : type);
        }

        @Override
        public List<String> keys() {
            return List.of();
        }
    }

    /**
     * One that has been read into an event.
     *
     * @param via the installations that it has passed through
     * @param time its own, or else the broker's
     */
    record Wanted(
            List<String> keys,
            String deduplicationKey,
            DomainEvent event,
            @Nullable String trace,
            @Nullable String via,
            @Nullable Instant time)
            implements Reading {
        Wanted with(DomainEvent other) {
            return new Wanted(keys, deduplicationKey, other, trace, via, time);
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
