package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Received;
import org.jspecify.annotations.Nullable;

/**
 * How one subscriber handles one topic.
 *
 * @param ifDiscarded the sentence that an operator reads before discarding a delivery, or empty
 * @param body the same object for all topics that one method takes, so that their events can share a list
 */
public record Handler(TopicShape shape, Takes takes, boolean external, String ifDiscarded, Body body) {
    /** What one call of the body gets. */
    public enum Takes {
        ONE,
        /** Several events with the same context. An external handler gets at most one event for each key. */
        LIST,
        /** Several events of any context and key. The body restores each context, and keeps each key's order, by itself. */
        MIXED_LIST
    }

    @FunctionalInterface
    public interface Body {
        /** Returns what is left to do in the transaction that settles the deliveries. */
        @Nullable
        Completion call(List<? extends Input> events) throws Exception;

        /** False while no call can succeed. The deliveries then wait, and no attempt begins. */
        default boolean isReady() {
            return true;
        }
    }

    /** One delivery, with the details that only the library's own handlers get. */
    public interface Input extends Received<Object> {
        Contents contents();

        /** The delivery's own position, which is new in a backfill. */
        long position();

        /** Leaves the delivery for at least this long, without using an attempt. Only an external handler may call this. */
        void putOff(Duration time);
    }

    /** A handler that takes one event at a time, with no channel's mapping. */
    public static Handler ofOne(Topic topic, boolean external, Function<Input, @Nullable Completion> body) {
        return new Handler(TopicShape.unchanged(topic), Takes.ONE, external, "", events -> body.apply(events.get(0)));
    }

    public Topic topic() {
        return shape.topic();
    }
}
