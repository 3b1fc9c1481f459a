package no.hendelse.bus.internal.broker;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Points subscribers to their deliveries of one event. It holds ids alone: the claim returns the payload.
 *
 * @param generation the deliveries' generation when it was sent
 * @param group messages of one group go to one worker, in order
 * @param delay how long the broker holds it back
 * @param sentAt the database's time when the relay made it
 * @param redelivered whether a worker had it before, and went away without acknowledging it
 */
public record Message(
        Kind kind,
        String eventId,
        String topic,
        long position,
        int generation,
        List<String> recipients,
        @Nullable String group,
        Duration delay,
        Instant sentAt,
        boolean redelivered) {

    public enum Kind {
        DELIVERY,
        /** The sweep's second message for an overdue delivery. If it arrives first, the broker has lost messages. */
        PROBE,
        /** Goes to the DLQ address. */
        DEAD
    }
}
