package no.hendelse.bus.internal.runtime;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.internal.broker.ArtemisBroker;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.delivery.Alarm;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.delivery.Watchdog;
import no.hendelse.bus.internal.relay.Subscriptions;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Installation;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;

/** The running bus: every environment's relay and workers. */
@ApplicationScoped
public class Bus {
    /** How long handlers get to finish when the application stops. An interrupted one costs no attempt. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final List<EnvironmentBus> environments = new CopyOnWriteArrayList<>();
    private @Nullable Watchdog watchdog;

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    Wakeups wakeups;

    @Inject
    RequestScope requestScope;

    @Inject
    Event<BusStarting> starting;

    @Inject
    Event<DeadLetter> deadLetters;

    void start(ThreadFactory threads) {
        RetrySchedule retries =
                Setting.named("retry.schedule").find(RetrySchedule::parse).orElse(RetrySchedule.DEFAULT);
        Watchdog timer = new Watchdog(threads);
        watchdog = timer;
        // All that can refuse the start comes before the first thread.
        List<Runnable> starts = new ArrayList<>();
        for (Database database : databases.all()) {
            Broker broker = new ArtemisBroker(database.environment(), Installation.id(database));
            new Subscriptions(database).register(catalog.subscribers());
            Dispatcher dispatcher = new Dispatcher(database, wakeups, timer, requestScope, retries);
            EnvironmentBus bus =
                    new EnvironmentBus(database, broker, dispatcher, wakeups, catalog.subscribers(), threads);
            environments.add(bus);
            starts.add(() -> bus.start(new Alarm(
                    database,
                    letter -> requestScope.call(() -> {
                        deadLetters.fire(letter);
                        return true;
                    }))));
        }
        starting.fire(new BusStarting(DataSources.environments()));
        starts.forEach(Runnable::run);
    }

    void tick() {
        environments.forEach(EnvironmentBus::tick);
    }

    void stop() {
        environments.forEach(EnvironmentBus::stop);
        Instant deadline = Instant.now().plus(GRACE);
        try {
            for (EnvironmentBus environment : environments) {
                environment.close(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (watchdog != null) {
                watchdog.close();
            }
            ArtemisBroker.releaseThreads();
        }
    }
}
