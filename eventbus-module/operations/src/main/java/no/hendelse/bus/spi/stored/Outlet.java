package no.hendelse.bus.spi.stored;

import java.time.Duration;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The one external handler of all {@link StoredSubscribers}. A deployment has at most one bean of this type. */
public interface Outlet {
    /** What their names begin with. It ends in a dot, which no declared name has. */
    String prefix();

    /** For one attempt. */
    Duration timeout();

    Completion send(String subscriber, Outgoing event, Delivery delivery);

    /** An event's data, and its context if it has one. */
    record Content(JsonNode data, @Nullable JsonNode context) {}

    /** An event in its topic's current version. */
    interface Outgoing {
        Envelope envelope();

        /** What it holds, without the personal parts. */
        Content masked();

        /** What it holds now. An erasure waits until the caller's transaction has ended. */
        Content revealed();

        /** A text, such as an answer, without the personal data that it quotes from the event. */
        String mask(String text);
    }
}
