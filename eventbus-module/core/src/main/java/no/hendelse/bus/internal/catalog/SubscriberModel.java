package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Locale;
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
        Kind kind,
        Subscriber.Order order,
        int concurrency,
        int batch,
        Optional<RetrySchedule> retries,
        Duration timeout,
        Pace pace,
        Map<String, Handler> handlers) {
    public enum Kind {
        /** A class, or a bridge in the settings. */
        DECLARED,
        /** Made at run time, on one node. */
        TEMPORARY,
        /** A row that an add-on keeps, such as an endpoint. */
        STORED;

        /** The name in the table. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A subscriber made at run time, with the default settings. Its name is new, since no declared one has a dot. */
    static SubscriberModel temporary(Map<String, Handler> handlers) {
        return new SubscriberModel(
                "temporary." + UUID.randomUUID(),
                Kind.TEMPORARY,
                Subscriber.Order.PER_KEY,
                1,
                1,
                Optional.empty(),
                Duration.ofMinutes(1),
                Pace.FREE,
                handlers);
    }

    /** A row that an add-on keeps. It gets up to four threads while its attempts succeed. */
    public static SubscriberModel stored(String name, Duration timeout, Map<String, Handler> handlers) {
        return new SubscriberModel(
                name, Kind.STORED, Subscriber.Order.PER_KEY, 4, 1, Optional.empty(), timeout, Pace.FREE, handlers);
    }

    /** A bridge. It is serial, so one node at a time sends for it. */
    public static SubscriberModel bridge(String name, int batch, Map<String, Handler> handlers) {
        return new SubscriberModel(
                name,
                Kind.DECLARED,
                Subscriber.Order.PER_KEY,
                1,
                batch,
                Optional.empty(),
                Duration.ofSeconds(10),
                Pace.FREE,
                handlers);
    }

    /** Whether it handles one event at a time, on all nodes together. */
    public boolean isSerial() {
        return concurrency == 1;
    }

    /** What its attempts are counted under. Those that come and go would each leave a series behind for ever. */
    public String countedAs() {
        return switch (kind) {
            case DECLARED -> name;
            case TEMPORARY -> "temporary";
            case STORED -> "webhooks";
        };
    }

    public boolean hasExternalHandler() {
        return handlers.values().stream().anyMatch(Handler::external);
    }

    public SubscriberModel named(String other) {
        return new SubscriberModel(other, kind, order, concurrency, batch, retries, timeout, pace, handlers);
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
                name, kind, order, concurrency, batch, retries, timeout, pace, Collections.unmodifiableMap(kept));
    }
}
