package no.hendelse.bus.internal.catalog;

import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import org.jspecify.annotations.Nullable;

/** A message that a bridge has acknowledged and not yet made an event of. It is a job for the bridge's own subscriber. */
public interface KeptMessage extends Job {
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
            @Nullable String trace)
            implements KeptMessage {

        /** Gives a stored one another inner payload. */
        public static String change(String stored, Function<Waiting, String> newPayload) {
            Waiting old = Payloads.read(stored, Waiting.class);
            return Payloads.writeUnchecked(new Waiting(
                    old.key, old.deduplicationKey, old.topic, old.version, newPayload.apply(old), old.trace));
        }
    }

    static boolean isKept(String topic) {
        return topic.equals(UNREADABLE) || topic.equals(WAITING);
    }
}
