package no.hendelse.bus.bridge;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Implement this in a bean to say which event a bridge's messages are. A bridge has at most one. A message becomes a dead
 * letter if a method throws, or has not returned after 5 s.
 */
public interface Mapping {
    /** The bridge's name, as in {@code HENDELSE_LIVE_BRIDGES}. */
    String bridge();

    /**
     * For a message that is not a CloudEvent.
     *
     * @param message its body is inflated, if it came compressed
     * @param data the body, out of Kafka Connect's wrappers. It is a missing node if the body is not JSON
     */
    default Identity identify(Incoming message, JsonNode data) {
        throw new IllegalArgumentException("The message is no CloudEvent, since it has no specversion");
    }

    /** For a CloudEvent in either mode. By default the event is what it says. */
    default Identity identifyCloudEvent(Incoming message, CloudEvent event) {
        return new Identity(event.type(), event.attribute("id"), event.attribute("partitionkey"));
    }

    /** For a message with an empty body, such as Kafka's tombstone. By default the message is passed over. */
    default Optional<Identity> identifyTombstone(Incoming message) {
        return Optional.empty();
    }

    /**
     * What a CloudEvent would have said.
     *
     * @param type the topic. A message whose type the bridge does not import is passed over, and one with none is a dead letter
     * @param id the same each time that this event comes, and no other event's on this bridge. Without one, the message
     *     becomes a dead letter
     * @param key what an unreadable message holds later ones by
     * @param data the event's fields in the record's current version, or null for those that the message has
     */
    record Identity(
            @Nullable String type,
            @Nullable String id,
            @Nullable String key,
            @Nullable Object data) {
        /** With the data that the message has. */
        public Identity(@Nullable String type, @Nullable String id, @Nullable String key) {
            this(type, id, key, null);
        }

        /** With other data: a {@link JsonNode}, a text with JSON, a map, or the event's own record. */
        public Identity withData(Object fields) {
            return new Identity(type, id, key, fields);
        }
    }
}
