package no.hendelse.bus.internal.runtime;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.broker.ArtemisBroker;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Alarm;
import no.hendelse.bus.internal.delivery.Dispatcher;
import no.hendelse.bus.internal.delivery.EndpointHandlers;
import no.hendelse.bus.internal.delivery.Lanes;
import no.hendelse.bus.internal.delivery.PersistenceContexts;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.delivery.Watchdog;
import no.hendelse.bus.internal.outbox.Outbox;
import no.hendelse.bus.internal.relay.Schedules;
import no.hendelse.bus.internal.relay.Subscriptions;
import no.hendelse.bus.internal.relay.Transport;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Installation;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.threads.Outage;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;

/** The running bus: every environment's relay and workers. */
@ApplicationScoped
public class Bus {
    /** How long handlers get to finish when the application stops. An interrupted one costs no attempt. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final Map<Environment, EnvironmentBus> environments = new ConcurrentHashMap<>();
    private final Map<Environment, Tally> tallies = new ConcurrentHashMap<>();
    private @Nullable Watchdog watchdog;
    private @Nullable Loop lateStart;

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    Outbox outbox;

    @Inject
    Wakeups wakeups;

    @Inject
    RequestScope requestScope;

    @Inject
    PersistenceContexts persistence;

    @Inject
    Instance<EndpointHandlers> endpoints;

    @Inject
    Tracing tracing;

    @Inject
    Event<BusStarting> starting;

    @Inject
    Event<DeadLetter> deadLetters;

    void start(ThreadFactory threads) {
        Watchdog timer = new Watchdog(threads);
        watchdog = timer;
        for (Environment environment : DataSources.environments()) {
            boolean inline = isInline(environment);
            Retries retries = inline
                    ? Retries.immediate(Retries.IMMEDIATE_ATTEMPTS)
                    : Retries.scheduled(RetrySchedule.configured(environment));
            Runnable start = () -> environment.run(() -> start(inline, retries, timer, threads));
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

    private static boolean isInline(Environment environment) {
        Setting setting = Setting.of(environment, "bus");
        String choice = setting.find().orElse("broker").toLowerCase(Locale.ROOT);
        if (!choice.equals("broker") && !(choice.equals("inline") && environment == Environment.SANDBOX)) {
            throw setting.invalid("is '" + choice + "'. It may be 'broker' or, in sandbox alone, 'inline'");
        }
        return choice.equals("inline");
    }

    private void start(boolean inline, Retries retries, Watchdog timer, ThreadFactory threads) {
        Database database = databases.current();
        Environment environment = database.environment();
        Optional<Duration> retention = Setting.named("retention").find(Durations::parse);
        String installation = Installation.id(database);
        starting.fire(new BusStarting(environment));
        List<SubscriberModel> subscribers = catalog.subscribers();
        new Subscriptions(database).register(subscribers);
        Schedules schedules = new Schedules(database, catalog.topics(), outbox::fire);
        schedules.register();

        Dispatcher dispatcher = new Dispatcher(
                database, wakeups, timer, requestScope, persistence, retries, tracing, tally(environment));
        Alarm alarm = new Alarm(
                database,
                letter -> requestScope.call(() -> {
                    deadLetters.fire(letter);
                    return true;
                }));
        Transport transport = inline
                ? new InlineTransport(dispatcher, alarm)
                : new BrokerTransport(
                        environment, new ArtemisBroker(environment, installation), dispatcher, alarm, threads);
        EnvironmentBus bus = new EnvironmentBus(
                database,
                transport,
                wakeups,
                schedules,
                tally(environment),
                retention,
                endpoints.stream().findAny().map(handlers -> new Lanes(database, dispatcher, handlers, threads)));
        environments.put(environment, bus);
        bus.start(subscribers, threads);
    }

    /** Apart from the caller's transaction, since a subscription holds at once and whatever becomes of that. */
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    void subscribe(Environment environment, SubscriberModel temporary) {
        running(environment).subscribe(temporary);
    }

    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    void unsubscribe(Environment environment, String temporary) {
        running(environment).unsubscribe(temporary);
    }

    /** Deletes a retired subscriber's queue. */
    public void forget(Environment environment, String retired) {
        running(environment).forget(retired);
    }

    public Optional<SubscriberModel> subscriber(Environment environment, String name) {
        return Optional.ofNullable(environments.get(environment)).flatMap(bus -> bus.subscriber(name));
    }

    public Tally tally(Environment environment) {
        return tallies.computeIfAbsent(environment, key -> new Tally());
    }

    /** Does now what the timer would do within five seconds. */
    public void tick(Environment environment) {
        Optional.ofNullable(environments.get(environment)).ifPresent(EnvironmentBus::tick);
    }

    public boolean isDatabaseUp(Environment environment) {
        return Optional.ofNullable(environments.get(environment))
                .filter(EnvironmentBus::isDatabaseUp)
                .isPresent();
    }

    public boolean isBrokerUp(Environment environment) {
        return Optional.ofNullable(environments.get(environment))
                .filter(EnvironmentBus::isBrokerUp)
                .isPresent();
    }

    private EnvironmentBus running(Environment environment) {
        EnvironmentBus bus = environments.get(environment);
        if (bus == null) {
            throw new IllegalStateException(
                    "The bus has not started yet. What must hear events from the start is a @Subscriber");
        }
        return bus;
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
