package no.hendelse.bus.internal.bridge;

import jakarta.enterprise.inject.Vetoed;
import java.time.Instant;
import java.util.Map;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.catalog.Carrier;
import org.jspecify.annotations.Nullable;

/** A message that a bridge has acknowledged and not yet made an event of. It is a job for the bridge's own subscriber. */
public interface KeptMessage extends Carrier {
    String UNREADABLE = "bridge.unreadable";
    String WAITING = "bridge.waiting";

    /**
     * The message as it came.
     *
     * @param charset what turns the body into its bytes again
     * @param size of the whole body, in bytes
     * @param refusal set if the body is not all there, so that no replay can read it
     * @param time when it happened, which decides whether it is older than an erasure
     */
    @Vetoed
    @EventTopic(
            name = UNREADABLE,
            producer = "bridges",
            description = "A message from a broker that could not be read",
            maxBytes = 32 << 20)
    record Unreadable(
            @Key @Nullable String key,
            String address,
            @Personal @Nullable String brokerKey,
            @Personal Map<String, String> headers,
            @Personal String body,
            String charset,
            int size,
            @Nullable String refusal,
            @Nullable Instant time)
            implements KeptMessage {}

    /** The event that the message has been read into. */
    @Vetoed
    @EventTopic(
            name = WAITING,
            producer = "bridges",
            description = "A message from a broker that came after an unreadable one with its key",
            maxBytes = Integer.MAX_VALUE)
    record Waiting(
            @Key String key,
            String deduplicationKey,
            String topic,
            int version,
            @Personal String payload,
            @Nullable String trace,
            @Nullable String via)
            implements KeptMessage {}

    static boolean isKept(String topic) {
        return topic.equals(UNREADABLE) || topic.equals(WAITING);
    }
}
