package no.hendelse.bus.internal.delivery;

import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.spi.Wakeup;

/**
 * What the lanes of one environment share.
 *
 * @param later gets the wake-ups for retries and dead letters
 */
public record Dispatcher(
        Database database,
        Catalog catalog,
        ScheduledExecutorService timer,
        RequestScope requestScope,
        PersistenceContexts persistence,
        Retries retries,
        Tracing tracing,
        Tally tally,
        Consumer<Wakeup> later,
        FailureLog failureLog) {

    Observation observe(SubscriberModel subscriber, Due due) {
        return new Observation(tracing, tally, due.envelope(), subscriber, due.attempt());
    }
}
