package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import no.hendelse.bus.Subscriber;

/**
 * A subscriber, checked and ready to run.
 *
 * @param retries its own schedule, if it has one
 * @param handlers by topic
 */
public record SubscriberModel(
        String name,
        Subscriber.Order order,
        int concurrency,
        int batch,
        Optional<RetrySchedule> retries,
        Duration timeout,
        Map<String, Handler> handlers) {

    /** No declared name has a dot. The SQL that removes temporary subscribers knows this prefix too. */
    private static final String TEMPORARY = "temporary.";

    /** The same for endpoints. It is also the name of the one subscription that they share on the broker. */
    public static final String ENDPOINTS = "endpoint.";

    /** A subscriber made at run time, with a new name and the default settings. */
    static SubscriberModel temporary(Map<String, Handler> handlers) {
        return new SubscriberModel(
                TEMPORARY + UUID.randomUUID(),
                Subscriber.Order.PER_KEY,
                1,
                1,
                Optional.empty(),
                Duration.ofMinutes(1),
                handlers);
    }

    public static boolean isTemporary(String name) {
        return name.startsWith(TEMPORARY);
    }

    public static boolean isEndpoint(String name) {
        return name.startsWith(ENDPOINTS);
    }

    public boolean hasExternalHandler() {
        return handlers.values().stream().anyMatch(Handler::external);
    }

    public SubscriberModel named(String other) {
        return new SubscriberModel(other, order, concurrency, batch, retries, timeout, handlers);
    }

    /** Jobs stay, since they have no other handler. */
    SubscriberModel narrowedTo(Collection<String> patterns) {
        Map<String, Handler> kept = new TreeMap<>(handlers);
        kept.values()
                .removeIf(handler -> !handler.topic().isJob()
                        && patterns.stream()
                                .noneMatch(pattern -> TopicPatterns.matches(
                                        pattern, handler.topic().name())));
        return new SubscriberModel(
                name, order, concurrency, batch, retries, timeout, Collections.unmodifiableMap(kept));
    }
}
