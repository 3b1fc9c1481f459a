package no.hendelse.bus.internal.catalog;

import java.util.Optional;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * How one subscriber handles one topic.
 *
 * @param ifDiscarded what the preview of a discard says, or empty
 */
public record Handler(Topic topic, boolean external, String ifDiscarded, Body body) {

    public Handler(Topic topic, boolean external, Body body) {
        this(topic, external, "", body);
    }

    @FunctionalInterface
    public interface Body {
        @Nullable
        Completion call(DomainEvent event, Envelope envelope, Delivery delivery) throws Exception;
    }

    /** For a topic that a bridge exports, whose deliveries are sent together and never one by one. */
    public static Handler ofSink(Topic topic) {
        return new Handler(topic, true, (event, envelope, delivery) -> {
            throw new IllegalStateException(topic.name() + " goes out through its bridge's sink");
        });
    }

    /** Makes one attempt at a stored event, and returns what is left to do in the settling transaction. */
    public Optional<Completion> call(Envelope envelope, String payload, Delivery delivery) throws Exception {
        return Optional.ofNullable(body.call(topic.read(payload, envelope.version()), envelope, delivery));
    }
}
