package no.hendelse.bus.operations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subscriber that the tables know.
 *
 * @param topics those that it gets deliveries for
 * @param unhandledTopics those of them that no running node has a handler for
 * @param removed whether no running node has it at all
 * @param pausedBecause set when it was not an operator who paused it
 * @param throttledUntil set while its receiver has asked for no requests
 * @param breakerOpenedAt set while its breaker is open
 * @param unsettled how many of its deliveries are due and not settled
 * @param settings null if this node does not have it
 */
public record SubscriberStatus(
        String name,
        List<String> topics,
        List<String> unhandledTopics,
        @Nullable Instant unhandledSince,
        boolean removed,
        boolean paused,
        @Nullable String pausedBecause,
        @Nullable Instant pausedAt,
        @Nullable Instant throttledUntil,
        @Nullable Instant breakerOpenedAt,
        boolean rebuilding,
        long unsettled,
        @JsonUnwrapped Counts counts,
        @Nullable Settings settings) {

    /** Those of its {@link no.hendelse.bus.Subscriber} annotation, with the defaults filled in. */
    public record Settings(
            String order,
            int concurrency,
            int batch,
            String timeout,
            String retries,
            @Nullable String rate,
            int breaker,
            boolean rebuildable) {}
}
