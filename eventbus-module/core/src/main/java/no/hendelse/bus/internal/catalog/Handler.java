package no.hendelse.bus.internal.catalog;

import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/** How one subscriber handles one topic. */
public record Handler(Topic topic, boolean external, Body body) {
    @FunctionalInterface
    public interface Body {
        /** Returns what is left to do in the settling transaction, if anything. */
        @Nullable
        Completion call(DomainEvent event, Envelope envelope, Delivery delivery) throws Exception;
    }
}
