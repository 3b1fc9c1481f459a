package no.hendelse.it.story;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.CurrentEnvironment;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.upkeep.Renames;
import no.hendelse.bus.internal.upkeep.Retention;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.spi.stored.StoredSubscribers;
import no.hendelse.bus.support.DataSources;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Node;
import no.hendelse.it.engine.Stack;
import org.awaitility.core.ConditionTimeoutException;

/** Plays one story on two nodes, and returns every breach of a guarantee that the {@link Checker} finds. */
final class Play implements AutoCloseable {
    private static final Operator OPERATOR = new Operator("tester", "the story says so");
    private static final Duration FOR_WITNESS = Duration.ofSeconds(12);
    private static final Duration FOR_PROGRESS = Duration.ofSeconds(40);

    private static final String TABLES = """
            drop table if exists story_fired, story_effects, story_discards;
            create table story_fired (n int primary key, topic text, key text, tenant text);
            create table story_effects (seq bigserial, who text, n int, position bigint, backfill boolean, tenant text);
            create table story_discards (who text, n int)""";

    private static final String OTHER_CONNECTIONS = """
            select pg_terminate_backend(pid) from (
                select pid from pg_stat_activity
                where usename = current_user and datname = current_database() and pid <> pg_backend_pid()
                order by xact_start is null, random() limit %s) some_of_them""";

    /** A delivery behind a rebuild's window waits for the rebuild, which counts by itself. */
    private static final String UNDER_WAY = """
            select topic from eventbus.unrelayed
            union all
            select topic from eventbus.outbox_deliveries d join eventbus.subscribers s on s.name = d.subscriber
            where settled_at is null and position <= coalesce(rebuild_to, position)
              and (state in ('pending', 'failing') or state = 'held' and not exists (
                       select from eventbus.outbox_deliveries b
                       where (b.subscriber, b.ordering_key) = (d.subscriber, d.ordering_key) and b.position < d.position
                         and b.settled_at is null and b.generation > 0 offset 0))""";

    /** How much goes on by itself, and how many attempts have been made. A run waits for an operator once it has a dead letter. */
    private static final String PROGRESS = """
            select (select count(*) from (%s) work)
                   + (select count(*) from eventbus.runs r where state = 'running' and not exists (
                          select from eventbus.outbox_deliveries where state = 'dead' and subscriber = r.subscriber and r.kind <> 'replay'))
                   || ' ' || (select coalesce(sum(attempts), 0) from eventbus.outbox_deliveries)""".formatted(UNDER_WAY);

    private static final String UNSETTLED = """
            select concat_ws(' ', subscriber, state, stopped, count(*), min(position), min(leased_to), min(due_at))
            from eventbus.delivery_status where settled_at is null group by subscriber, state, stopped""";

    private final Story story;
    private final Witnessed seen;
    private final Troupe troupe;
    private final Producers producers;
    private final Checker checker;
    private final Random random;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    Play(Story story) {
        this.story = story;
        this.random = new Random(story.seed());
        this.seen = new Witnessed(story);
        this.checker = new Checker(seen);
        Stack.empty();
        for (Environment world : Environment.values()) {
            sql(world, TABLES);
        }
        setBridge();
        troupe = new Troupe(seen, () -> requireWitness(Environment.current(), "a read model is cleared"));
        producers = new Producers(story, troupe);
        addEndpoint();
        Future<?> unused = timer.scheduleWithFixedDelay(() -> troupe.onBoth(Node::tick), 0, 500, TimeUnit.MILLISECONDS);
    }

    private void setBridge() {
        StoryTransport.seen = seen;
        if (story.cast().containsKey(Role.BRIDGE)) {
            String topics = String.join(",", story.cast().get(Role.BRIDGE));
            for (Environment world : Environment.values()) {
                String prefix = "hendelse." + world.id() + ".bridge";
                System.setProperty(prefix + "s", "out");
                Map.of("url", "story://localhost", "export", topics, "export.to", world.id(), "channel", "story")
                        .forEach((name, value) -> System.setProperty(prefix + ".out." + name, value));
            }
        }
    }

    private void addEndpoint() {
        if (story.cast().containsKey(Role.ENDPOINT)) {
            for (Environment world : Environment.values()) {
                with(
                        world,
                        StoredSubscribers.class,
                        stored -> stored.inTransaction(() -> {
                            stored.add(Role.ENDPOINT.name(), null);
                            stored.subscribe(Role.ENDPOINT.name(), story.cast().get(Role.ENDPOINT));
                            return true;
                        }));
            }
        }
    }

    List<String> run() throws Exception {
        int shares = Math.max(1, story.turns().size());
        for (int share = 0; share < shares; share++) {
            CompletableFuture<Void> firing = producers.fire(share, shares);
            if (!story.calm()) {
                // Some turns come as the events are fired, and some as the handlers run.
                firing.copy()
                        .completeOnTimeout(null, random.nextInt(100), TimeUnit.MILLISECONDS)
                        .join();
                take(story.turns().get(share));
            }
            firing.join();
        }
        if (awaitQuiet()) {
            checker.checkAttempts();
            story.cast()
                    .keySet()
                    .forEach(role -> Stream.of(Environment.values())
                            .forEach(world -> seen.mend(role, world, Integer.MAX_VALUE)));
            for (Environment world : Environment.values()) {
                with(world, FailedDeliveries.class, letters -> letters.replay(FailureFilter.ALL, OPERATOR));
            }
            if (awaitQuiet()) {
                checker.checkEffects();
            }
        }
        return Stream.concat(seen.breaches.stream(), seen.overlaps().stream()).toList();
    }

    private void take(Story.Turn turn) throws Exception {
        Environment world = turn.world();
        String name = turn.role().name();
        FailureFilter own = FailureFilter.ofSubscriber(name);
        if (EnumSet.of(Story.Action.REBUILD, Story.Action.ERASE, Story.Action.REPLAY, Story.Action.RENAME)
                .contains(turn.action())) {
            seen.awaitSlowCall(turn.role(), world);
        }
        switch (turn.action()) {
            case PAUSE -> {
                with(world, Subscribers.class, all -> all.pause(name, OPERATOR));
                requireWitness(world, name + " is paused");
                with(world, Subscribers.class, all -> all.resume(name, OPERATOR));
            }
            case BURST -> {
                with(world, Subscribers.class, all -> all.pause(name, OPERATOR));
                producers.burst(
                        world, story.cast().get(turn.role()).get(0), turn.role().is(Role.Trait.READS_FEW) ? 25 : 250);
                with(world, Subscribers.class, all -> all.resume(name, OPERATOR));
            }
            case REPLAY -> {
                seen.mend(turn.role(), world, producers.lastNumber());
                with(world, FailedDeliveries.class, letters -> letters.replay(FailureFilter.ALL, OPERATOR));
            }
            case DISCARD -> with(world, FailedDeliveries.class, letters -> letters.discard(own, OPERATOR));
            case DISCARD_FAILING ->
                with(world, FailedDeliveries.class, letters -> letters.discard(FailureFilter.ALL, true, OPERATOR));
            case RETRY -> {
                checker.retriedByHand(turn.role());
                with(world, FailedDeliveries.class, letters -> letters.retryFailing(own, OPERATOR));
            }
            case BACKFILL -> {
                if (!turn.role().is(Role.Trait.READ_MODEL) && !turn.role().equals(Role.BRIDGE)) {
                    Backfills.Request oneKey = new Backfills.Request(name, null, null, "k0", null, null);
                    with(world, Backfills.class, backfills -> backfills.start(oneKey, OPERATOR));
                }
            }
            case REBUILD -> with(world, Rebuilds.class, rebuilds -> rebuildUnlessRefused(rebuilds, turn.role()));
            case ERASE -> erase(world, "k" + random.nextInt(story.keys()));
            case RETENTION ->
                with(world, Databases.class, all -> new Retention(all.current(), Duration.ZERO).pass(() -> true));
            case RENAME -> renameAndRollBack(world, turn.role());
            case DEPLOY -> troupe.deploy();
            case KILL_NODE -> troupe.kill(random.nextInt(2));
            case END_ONE_CONNECTION -> endConnections(world, "1");
            case END_ALL_CONNECTIONS -> endConnections(world, "all");
            case LOCK_TABLE -> sql(world, """
                    do $$ begin
                        set local lock_timeout = '500ms';
                        lock eventbus.outbox_deliveries;
                        perform pg_sleep(0.2);
                    exception when lock_not_available or deadlock_detected then null;
                    end $$""");
            case RESTART_BROKER -> {
                Stack.SERVICES.artemis().stop();
                Stack.SERVICES.artemis().start();
            }
            case RESTART_DATABASE -> {
                seen.cut();
                Stack.SERVICES.postgres().stop();
                Stack.SERVICES.postgres().start();
                seen.cut();
                troupe.onBoth(Node::dropIdleConnections);
                Stack.dropIdleConnections();
            }
        }
    }

    private static void rebuildUnlessRefused(Rebuilds rebuilds, Role role) {
        try {
            rebuilds.start(role.name(), OPERATOR);
        } catch (InvalidRequest refused) {
            assertThat(refused).hasMessageMatching(".*(does not implement Rebuildable|retention has removed).*");
        }
    }

    private void renameAndRollBack(Environment world, Role role) {
        if (role.is(Role.Trait.CONFIGURED)) {
            return;
        }
        AtomicReference<SubscriberModel> renamed = new AtomicReference<>();
        with(world, Bus.class, bus -> {
            SubscriberModel old = bus.subscriber(world, role.name()).orElseThrow();
            renamed.set(new SubscriberModel(
                    "renamed",
                    "renamed",
                    old.kind(),
                    old.order(),
                    old.concurrency(),
                    old.batch(),
                    old.retries(),
                    old.timeout(),
                    old.limits(),
                    old.handlers()));
        });
        with(
                world,
                Databases.class,
                all -> new Renames(all.current(), List.of(renamed.get()))
                        .takeOverFormerNames(name -> List.of(role.name())));
        requireWitness(world, role + " has another name");
        sql(world, "update eventbus.subscribers set seen_at = now() - interval '1 hour' where name = 'renamed'");
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(FOR_PROGRESS)
                .until(() -> sql(world, "select 1 from eventbus.subscribers where name = 'renamed'")
                        .isEmpty());
    }

    private void erase(Environment world, String key) {
        int upTo = producers.lastCommitted(world, key);
        with(world, PersonalEvents.class, events -> events.erase(Steps.emailOf(key), List.of(), List.of()));
        seen.erased(world, key, upTo);
    }

    private void endConnections(Environment world, String count) {
        seen.cut();
        sql(world, OTHER_CONNECTIONS.formatted(count));
        if (count.equals("all")) {
            troupe.onBoth(Node::dropIdleConnections);
            Stack.dropIdleConnections();
        }
    }

    /** Fires an event from another thread, and notes a breach unless the witness gets it in time. */
    private void requireWitness(Environment world, String meanwhile) {
        CompletableFuture.supplyAsync(() -> producers.fireMarker(world), task -> new Thread(task).start())
                .join()
                .ifPresent(n -> {
                    try {
                        await().pollInSameThread()
                                .pollInterval(Duration.ofMillis(10))
                                .atMost(FOR_WITNESS)
                                .until(() -> {
                                    keepTransactionAlive();
                                    return !sql(world, "select 1 from story_effects where who = 'witness' and n = " + n)
                                            .isEmpty();
                                });
                    } catch (ConditionTimeoutException late) {
                        seen.breaches.add("independent: the witness got no event while " + meanwhile);
                    }
                });
    }

    /** The database ends a transaction of the bus's that stands idle for 10 s, as a rebuild's would here. */
    private void keepTransactionAlive() {
        if (CurrentEnvironment.chosen().isPresent()) {
            troupe.on(0, node -> node.get(Tables.class).run("select"));
        }
    }

    /** An operator's action, which the operator repeats if a fault of a moment ago has broken its connection. */
    private <B> void with(Environment world, Class<B> bean, Consumer<B> action) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptionsMatching(e ->
                        DataSources.isOutage(e) || ErrorText.root(e).toString().contains("Connection is closed"))
                .until(() -> {
                    troupe.on(0, node -> world.run(() -> action.accept(node.get(bean))));
                    return true;
                });
    }

    /** Waits until every delivery is settled, dead or held behind a dead one. Notes a breach if the work stands still first. */
    private boolean awaitQuiet() {
        for (Environment world : Environment.values()) {
            for (String last = ""; !last.startsWith("0 "); ) {
                String before = last;
                try {
                    last = await().pollInSameThread()
                            .pollInterval(Duration.ofMillis(150))
                            .atMost(FOR_PROGRESS)
                            .until(() -> sql(world, PROGRESS).get(0), now -> !now.equals(before));
                } catch (ConditionTimeoutException stuck) {
                    seen.breaches.add("settled or dead: stuck in " + world.id() + " with " + sql(world, UNSETTLED));
                    return false;
                }
            }
        }
        return true;
    }

    static List<String> sql(Environment world, String statement) {
        return Stack.sql(world.name(), statement);
    }

    @Override
    public void close() {
        timer.shutdown();
        troupe.close();
        System.getProperties().keySet().removeIf(name -> name.toString().matches("hendelse\\.\\w+\\.bridge.*"));
    }
}
