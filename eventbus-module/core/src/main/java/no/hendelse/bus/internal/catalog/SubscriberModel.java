package no.hendelse.bus.internal.catalog;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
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
        Optional<RetrySchedule> retries,
        Duration timeout,
        Map<String, Handler> handlers) {

    public boolean hasExternalHandler() {
        return handlers.values().stream().anyMatch(Handler::external);
    }
}
