package no.hendelse.bus.internal.runtime;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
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
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;

/** The running bus: every environment's relay and workers. */
@ApplicationScoped
public class Bus {
    /** How long handlers get to finish when the application stops. An interrupted one costs no attempt. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final Map<Environment, EnvironmentBus> environments = new ConcurrentHashMap<>();
    private @Nullable Watchdog watchdog;
    private @Nullable Loop lateStart;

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
        Watchdog timer = new Watchdog(threads);
        watchdog = timer;
        for (Environment environment : DataSources.environments()) {
            RetrySchedule retries = Setting.of(environment, "retry.schedule")
                    .find(RetrySchedule::parse)
                    .or(() -> Setting.named("retry.schedule").find(RetrySchedule::parse))
                    .orElse(RetrySchedule.DEFAULT);
            Runnable start = () -> environment.run(() -> start(retries, timer, threads));
            try {
                start.run();
            } catch (RuntimeException e) {
                if (environment == Environment.LIVE || !DataSources.isUnreachable(e)) {
                    stop();
                    throw e;
                }
                keepTrying(start, threads);
            }
        }
    }

    private void start(RetrySchedule retries, Watchdog timer, ThreadFactory threads) {
        Database database = databases.current();
        String installation = Installation.id(database);
        starting.fire(new BusStarting(database.environment()));
        new Subscriptions(database).register(catalog.subscribers());
        Broker broker = new ArtemisBroker(database.environment(), installation);
        Dispatcher dispatcher = new Dispatcher(database, wakeups, timer, requestScope, retries);
        EnvironmentBus bus = new EnvironmentBus(database, broker, dispatcher, wakeups, catalog.subscribers(), threads);
        environments.put(database.environment(), bus);
        bus.start(new Alarm(
                database,
                letter -> requestScope.call(() -> {
                    deadLetters.fire(letter);
                    return true;
                })));
    }

    /** Live must not wait for a sandbox database that is away. */
    private void keepTrying(Runnable start, ThreadFactory threads) {
        lateStart = new Loop() {
            @Override
            protected void step() throws InterruptedException {
                persist(new Outage("Starting sandbox"), start);
                stop();
            }
        };
        lateStart.start(threads, "hendelse-sandbox-start");
    }

    void tick() {
        environments.values().forEach(EnvironmentBus::tick);
    }

    void stop() {
        Instant deadline = Instant.now().plus(GRACE);
        try {
            if (lateStart != null) {
                lateStart.stop();
                lateStart.join(deadline);
            }
            environments.values().forEach(EnvironmentBus::stop);
            for (EnvironmentBus environment : environments.values()) {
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
