package no.hendelse.bus.internal.delivery;

import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Observation;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.spi.Wakeup;

/**
 * What the lanes of one environment share, and how they start an attempt or a batch. Those throw only when the bus's own
 * statements fail, which costs no attempt.
 *
 * @param later gets the wake-ups for retries and dead letters
 */
public record Dispatcher(
        Database database,
        Watchdog watchdog,
        RequestScope requestScope,
        PersistenceContexts persistence,
        Retries retries,
        Tracing tracing,
        Tally tally,
        Consumer<Wakeup> later,
        FailureLog failureLog) {

    Outcome attempt(SubscriberModel subscriber, Due due, Worker worker) {
        return requestScope.call(new Attempt(this, subscriber, due, worker)::make);
    }

    Outcome batch(SubscriberModel subscriber, List<Due> all, Worker worker, Batching batching) {
        return new Batch(this, subscriber, worker, batching).make(all);
    }

    Reader reader() {
        return new Reader(database);
    }

    Observation observe(SubscriberModel subscriber, Due due) {
        return new Observation(tracing, tally, due.envelope(), subscriber, due.attempt());
    }
}
