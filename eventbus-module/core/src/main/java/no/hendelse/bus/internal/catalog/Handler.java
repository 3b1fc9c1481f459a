package no.hendelse.bus.internal.catalog;

import java.util.Optional;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/** How one subscriber handles one topic. */
public record Handler(Topic topic, boolean external, Body body) {
    @FunctionalInterface
    public interface Body {
        @Nullable
        Completion call(DomainEvent event, Envelope envelope, Delivery delivery) throws Exception;
    }

    /** Makes one attempt at a stored event, and returns what is left to do in the settling transaction. */
    public Optional<Completion> call(Envelope envelope, String payload, Delivery delivery) throws Exception {
        return Optional.ofNullable(body.call(topic.read(payload, envelope.version()), envelope, delivery));
    }
}
