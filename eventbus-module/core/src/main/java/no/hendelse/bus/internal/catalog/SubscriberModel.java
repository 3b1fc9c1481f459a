package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Subscriber;

/**
 * A subscriber, checked and ready to run.
 *
 * @param countedAs the name that metrics count its attempts under. Subscribers that come and go share one name, or each
 *     would leave a metric series behind for ever
 * @param retries the subscriber's own schedule, or empty for the environment's default
 * @param handlers by topic
 */
public record SubscriberModel(
        String name,
        String countedAs,
        Kind kind,
        Subscriber.Order order,
        int concurrency,
        int batch,
        Optional<RetrySchedule> retries,
        Duration timeout,
        StartLimits limits,
        Map<String, Handler> handlers) {
    public enum Kind {
        /** Declared by a class, or made by an add-on from the settings. */
        DECLARED,
        /** Made at run time, on one node. */
        TEMPORARY,
        /** Defined by a database row, which an add-on keeps. */
        STORED;

        /** The value of the column {@code subscribers.kind}. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A subscriber that no annotation declares. It keeps order per key, and has the default retries and no limits. */
    public static SubscriberModel of(
            String name,
            String countedAs,
            Kind kind,
            int concurrency,
            int batch,
            Duration timeout,
            Map<String, Handler> handlers) {
        return new SubscriberModel(
                name,
                countedAs,
                kind,
                Subscriber.Order.PER_KEY,
                concurrency,
                batch,
                Optional.empty(),
                timeout,
                StartLimits.FREE,
                handlers);
    }

    /** A subscriber made at run time. Its name cannot clash with a {@code @Subscriber}'s, which never has a dot. */
    static SubscriberModel temporary(Map<String, Handler> handlers) {
        return of("temporary." + UUID.randomUUID(), "temporary", Kind.TEMPORARY, 1, 1, Duration.ofMinutes(1), handlers);
    }

    /** Whether the subscriber handles one event at a time, on all nodes together. */
    public boolean isSerial() {
        return concurrency == 1;
    }

    /** Whether attempts begin with a lease, which marks a delivery as taken for a time. External handlers and start limits need leases. */
    public boolean usesLeases() {
        return !limits.isFree() || handlers.values().stream().anyMatch(Handler::external);
    }

    public SubscriberModel withHandlers(Map<String, Handler> others) {
        return new SubscriberModel(name, countedAs, kind, order, concurrency, batch, retries, timeout, limits, others);
    }
}
