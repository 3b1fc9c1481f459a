package no.hendelse.bus.operations;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Picks dead letters; a null matches any. {@code since} and {@code until} bound when the delivery died. */
public record DeadLetterFilter(
        @Nullable String topic,
        @Nullable String subscriber,
        @Nullable String eventId,
        @Nullable Instant since,
        @Nullable Instant until) {

    public static final DeadLetterFilter ALL = new DeadLetterFilter(null, null, null, null, null);

    public DeadLetterFilter {
        if (since != null && until != null && since.isAfter(until)) {
            throw new InvalidRequest("since (" + since + ") is after until (" + until + ")");
        }
    }

    public static DeadLetterFilter of(String eventId, String subscriber) {
        return new DeadLetterFilter(null, subscriber, eventId, null, null);
    }
}
