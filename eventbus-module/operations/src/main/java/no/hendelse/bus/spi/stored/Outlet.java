package no.hendelse.bus.spi.stored;

import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The one external handler of all {@link StoredSubscribers}. A deployment has at most one bean of this type. */
public interface Outlet {
    /** What the stored subscribers' names begin with. The prefix ends in a dot, which no declared name has. */
    String prefix();

    /** How long one attempt may take. */
    Duration timeout();

    Completion send(String subscriber, Outgoing event, Delivery delivery);

    /** An event's data, and its context if it has one. */
    record Content(JsonNode data, @Nullable JsonNode context) {}

    /**
     * An event in its topic's current version.
     *
     * @param masked the event's content without the personal parts
     * @param revealed reads the whole content as it is stored now. An erasure then waits until the caller's transaction has ended
     * @param mask takes out of a text, such as an answer, the personal data that the text quotes from the event
     */
    record Outgoing(Envelope envelope, Content masked, Supplier<Content> revealed, UnaryOperator<String> mask) {}
}
