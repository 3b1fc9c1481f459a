package no.hendelse.bus.bridge;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Implement this in a bean to import messages that are not CloudEvents. A bridge has at most one. */
public interface Mapping {
    /** The bridge's name, as in {@code HENDELSE_LIVE_BRIDGES}. */
    String bridge();

    /**
     * Says which event a message is. It must not block. If it throws, the message becomes a dead letter.
     *
     * @param data the body, out of Kafka Connect's wrappers. It is a missing node if the body is not JSON
     */
    Identity identify(Incoming message, JsonNode data);

    /**
     * What a CloudEvent's attributes would have said.
     *
     * @param type the topic. A message whose type the bridge does not import is passed over, and one with none is a dead letter
     * @param id the same each time that this event comes, and no other event's on this bridge. Without one, the message
     *     becomes a dead letter
     * @param key what an unreadable message holds later ones by
     */
    record Identity(
            @Nullable String type,
            @Nullable String id,
            @Nullable String key) {}
}
