package no.hendelse.bus.internal.runtime;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.outbox.Commits;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Installation;
import no.hendelse.bus.internal.telemetry.Tally;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;
import org.jspecify.annotations.Nullable;

/** The running bus: every environment's engine. */
@ApplicationScoped
public class Bus {
    /** How long handlers get to finish when the application stops. A handler that is interrupted then uses no attempt. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final Setting BROKER = Setting.named("broker.url");

    private final Map<Environment, Engine> engines = new ConcurrentHashMap<>();
    private final Map<Environment, Tally> tallies = new ConcurrentHashMap<>();
    private final Map<Environment, String> installations = new ConcurrentHashMap<>();
    private volatile Optional<Broker> broker = Optional.empty();
    private volatile @Nullable Loop lateStart;

    @Inject
    Host host;

    @Inject
    Databases databases;

    @Inject
    Commits commits;

    @Inject
    Event<BusStarting> starting;

    /** Called by {@link RelayTimer}, or directly by a test that has no server. */
    public void start(ThreadFactory threads) {
        host.configureAddOns();
        broker = BROKER.find().filter(url -> !url.equalsIgnoreCase("none")).map(url -> client());
        broker.ifPresent(Broker::configure);
        for (Environment environment : DataSources.environments()) {
            try {
                environment.run(() -> start(environment, threads));
            } catch (RuntimeException e) {
                if (environment == Environment.LIVE || !DataSources.isOutage(e)) {
                    stop();
                    throw e;
                }
                // Live must not wait for a sandbox database that is away.
                lateStart = new Loop(environment, "start", loop -> {
                    start(environment, threads);
                    loop.stop();
                });
                lateStart.start(threads);
            }
        }
    }

    private static Broker client() {
        String cure = "Add the dependency no.hendelse:hendelse-artemis, or set it to none to use PostgreSQL alone";
        return ServiceLoader.load(Broker.class)
                .findFirst()
                .orElseThrow(() -> BROKER.invalid("is set, and the WAR has no client for a broker. " + cure));
    }

    private static boolean isInline(Environment environment) {
        Setting setting = Setting.of(environment, "bus");
        String choice = setting.find().orElse("broker").toLowerCase(Locale.ROOT);
        if (!choice.equals("broker") && !(choice.equals("inline") && environment == Environment.SANDBOX)) {
            throw setting.invalid("is '" + choice + "'. It may be 'broker' or, in sandbox alone, 'inline'");
        }
        return choice.equals("inline");
    }

    private void start(Environment environment, ThreadFactory threads) {
        boolean inline = isInline(environment);
        Retries retries = inline
                ? Retries.immediate(Retries.IMMEDIATE_ATTEMPTS)
                : Retries.scheduled(RetrySchedule.configured(environment));
        Database database = databases.current();
        installations.put(environment, Installation.id(database));
        Installation.announce(database);
        starting.fire(new BusStarting(environment));
        Optional<Broker> used = broker.filter(client -> !inline);
        Engine engine =
                new Engine(database, host, threads, tally(environment), retries, used, Map.copyOf(installations));
        engines.put(environment, engine);
        commits.tellFromNowOn(environment, engine::eventsStored, inline ? engine.idleness() : null);
        engine.start(threads);
    }

    /** Runs outside the caller's transaction, since a subscription takes effect at once, even if that transaction rolls back. */
    @Transactional(Transactional.TxType.NOT_SUPPORTED)
    void apart(Environment environment, Consumer<Engine> change) {
        String tooEarly = "The bus has not started yet. What must hear events from the start is a @Subscriber";
        change.accept(engine(environment).orElseThrow(() -> new IllegalStateException(tooEarly)));
    }

    /** Has the broker delete a retired subscriber's queue. */
    public void forget(Environment environment, String retired) {
        engine(environment).ifPresent(engine -> engine.messenger().forget(retired));
    }

    /** Call this in a transaction that makes deliveries due or removes what holds them, as an operator's actions do. */
    public void lookForWorkAfterCommit(Database database) {
        engine(database.environment()).ifPresent(engine -> database.afterCommit(engine::lookForFreedWork));
        commits.awaitHandlersAfterCommit(database.environment());
    }

    /** The replays, backfills and rebuilds, for use in the caller's transaction. */
    public RunTable runs(Database database) {
        commits.awaitHandlersAfterCommit(database.environment());
        return engine(database.environment())
                .map(Engine::runs)
                .orElseGet(() -> new RunTable(database, (subscriber, position) -> {}));
    }

    public Optional<SubscriberModel> subscriber(Environment environment, String name) {
        return engine(environment).flatMap(engine -> engine.subscriber(name));
    }

    public Tally tally(Environment environment) {
        return tallies.computeIfAbsent(environment, key -> new Tally());
    }

    public boolean isDatabaseUp(Environment environment) {
        return engine(environment).isPresent()
                && environment.call(databases::current).contact().isUp();
    }

    /** Empty if the environment has no broker. */
    public Optional<Boolean> isBrokerUp(Environment environment) {
        return engine(environment)
                .map(engine -> engine.messenger().isBrokerUp())
                .orElseGet(() -> broker.map(client -> false));
    }

    private Optional<Engine> engine(Environment environment) {
        return Optional.ofNullable(engines.get(environment));
    }

    /** Wakes every loop, so that each finds any work that no wake-up has announced. */
    public void tick() {
        Optional.ofNullable(lateStart).filter(Loop::isRunning).ifPresent(Loop::wake);
        engines.values().forEach(Engine::tick);
    }

    public void stop() {
        Instant deadline = Instant.now().plus(GRACE);
        try {
            Loop late = lateStart;
            if (late != null) {
                late.stop();
                late.join(deadline);
            }
            engines.keySet().forEach(commits::forget);
            engines.values().forEach(Engine::stop);
            for (Engine engine : engines.values()) {
                engine.close(deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            broker.ifPresent(Broker::close);
            host.addOns().forEach(AddOn::stop);
        }
    }
}
