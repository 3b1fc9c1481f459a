package no.hendelse.it.faults.node;

import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/** Writes business rows and fires about them on a few hot keys and many cold ones, for as long as the harness says. */
@ApplicationScoped
public class Producers {
    private static final int THREADS = 2;
    private static final int HOT_KEYS = 5;
    private static final int COLD_KEYS = 2000;

    /** The row lock is what orders two nodes' events on one key. */
    private static final String COUNT = """
            with counted as (
                insert into counters as c values (:key, 1) on conflict (key) do update set n = c.n + 1 returning key, n
            )
            insert into produced select key, n, :token from counted returning n""";

    private final List<Loop> loops = new ArrayList<>();

    @Inject
    Databases databases;

    @Inject
    Event<Counted> counted;

    @Inject
    Event<Scene> scenes;

    @Resource
    TransactionSynchronizationRegistry registry;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    void start(@Observes BusStarting start) {
        for (int i = 0; i < THREADS; i++) {
            Random random =
                    new Random(Long.parseLong(Setting.named("faults.seed").require()) + i);
            Loop loop = new Loop(start.environment(), "producer-" + i, running -> {
                running.wake();
                produce(random);
            });
            loops.add(loop);
            loop.start(threads);
        }
    }

    private void produce(Random random) {
        Database database = databases.current();
        try {
            database.inTransaction(() -> {
                if (!database.sql("select producing, pg_sleep(pause) from control")
                        .first(row -> row.getBoolean(1))
                        .orElseThrow()) {
                    burst(database);
                    return;
                }
                // Sorted, as any producer must lock its rows if it is not to deadlock.
                Stream.generate(() -> random.nextInt(3) == 0
                                ? "hot" + random.nextInt(HOT_KEYS)
                                : "cold" + random.nextInt(COLD_KEYS))
                        .limit(1 + random.nextInt(4))
                        .sorted()
                        .forEach(key -> count(database, key));
                // These run once the outbox rows are written.
                switch (random.nextInt(50)) {
                    case 0 ->
                        beforeCommit(() -> database.sql("select pg_sleep(0.1)").run());
                    case 1, 2, 3 -> beforeCommit(registry::setRollbackOnly);
                    default -> {}
                }
            });
        } catch (DatabaseFailure e) {
            // Anything else is the rollback that was asked for.
            if (DataSources.isOutage(e)) {
                throw e;
            }
        }
    }

    /** Fires a part of the backlog that the harness has asked for, if any. */
    private void burst(Database database) {
        if (database.sql("update control set burst = burst - 500 where burst > 0")
                        .update()
                > 0) {
            IntStream.range(0, 500)
                    .forEach(
                            i -> scenes.fire(new Scene(UUID.randomUUID().toString(), Scene.Act.PASS, "x".repeat(230))));
        }
    }

    private void count(Database database, String key) {
        UUID token = UUID.randomUUID();
        long n = database.sql(COUNT)
                .with("key", key)
                .with("token", token)
                .first(row -> row.getLong(1))
                .orElseThrow();
        counted.fire(new Counted(key, n, token));
    }

    @PreDestroy
    void stop() {
        loops.forEach(Loop::stop);
    }

    private void beforeCommit(Runnable action) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                action.run();
            }

            @Override
            public void afterCompletion(int status) {}
        });
    }
}
