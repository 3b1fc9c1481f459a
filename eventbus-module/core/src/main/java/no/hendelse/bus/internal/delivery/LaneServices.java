package no.hendelse.bus.internal.delivery;

import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.internal.threads.FailureLog;
import no.hendelse.bus.spi.Wakeup;

/**
 * What the lanes of one environment share.
 *
 * @param wakeups takes a wake-up to this node's lanes and to the other nodes, now or at its time
 */
public record LaneServices(
        Database database,
        Catalog catalog,
        ScheduledExecutorService timer,
        RequestScope requestScope,
        PersistenceContexts persistence,
        Retries retries,
        Tracing tracing,
        Tally tally,
        Consumer<Wakeup> wakeups,
        FailureLog failureLog) {}
