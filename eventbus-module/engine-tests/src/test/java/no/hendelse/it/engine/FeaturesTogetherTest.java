package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Common.Outside;
import no.hendelse.it.engine.Builds.Common.Shared;
import no.hendelse.it.engine.Builds.Usual;
import no.hendelse.launcher.Services;
import org.junit.jupiter.api.Test;

/** Single meetings of two features, each of which once broke a guarantee. The stories mix many more. */
class FeaturesTogetherTest extends ClusterTest {
    private static final Operator OPERATOR = new Operator("tester", "a test");

    /** Its pool has no handler for {@code work.shared}. */
    static final class OlderPool {
        @Subscriber(value = "pool", concurrency = 2)
        static class Pool {
            @Handles
            void on(Inside event) {}
        }
    }

    static final class RemoteView {
        @Subscriber(value = "index", retries = "1h")
        static class Index extends Builds.Scripted implements Rebuildable {
            @Handles(external = true)
            void on(Outside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("index", event, envelope, delivery);
            }

            @Override
            public void clear() {}
        }
    }

    @Test
    void aSerialExternalSubscriberKeepsOrderAcrossFewKeysOnTwoNodes() {
        List<Node> both = List.of(
                node(Mode.ARTEMIS, Usual.class).start(),
                node(Mode.ARTEMIS, Usual.class).start());

        IntStream.range(0, 200).forEach(n -> both.get(n % 2).fire(new Outside("k" + n % 8, n)));

        eventually(() -> assertThat(sql("select n from effects order by seq"))
                .hasSize(200)
                .map(Integer::valueOf)
                .isSorted());
    }

    @Test
    void aHandlerThatHangsAfterACrashInSandboxKeepsNothingInLiveWaiting() {
        Node node = node(Mode.POSTGRESQL_ALONE, Usual.class).start();
        Semaphore hanging = new Semaphore(0);
        node.get(Script.class)
                .on(
                        "worker",
                        call -> hanging.acquireUninterruptibly(call.event().n()));
        try {
            for (Environment environment : List.of(Environment.SANDBOX, Environment.LIVE)) {
                Subscribers subscribers = node.get(Subscribers.class);
                environment.run(() -> {
                    subscribers.pause("worker", OPERATOR);
                    node.get(Producer.class).fire(new Outside("a", environment == Environment.LIVE ? 0 : 1));
                    eventually(
                            () -> assertThat(Stack.sql(environment.name(), """
                            update eventbus.outbox_deliveries set unfinished_starts = '{dead,gone}', generation = 2 returning 1""")).hasSize(1));
                    subscribers.resume("worker", OPERATOR);
                });
                eventually(() -> assertThat(hanging.hasQueuedThreads()).isTrue());
            }

            eventually(() -> assertThat(Stack.sql("LIVE", "select state from eventbus.outbox_deliveries"))
                    .containsExactly("delivered"));
        } finally {
            hanging.release();
        }
    }

    @Test
    void aNodeThatLacksAHandlerDoesNotSpinOnItsDeliveries() {
        node(Mode.POSTGRESQL_ALONE, Usual.class).start().close();
        Node older = node(Mode.ARTEMIS, OlderPool.class).start();
        older.fire(IntStream.range(0, 600).mapToObj(n -> new Shared("k" + n, n)).toArray(DomainEvent[]::new));
        eventually(() ->
                assertThat(sql("select 1 from eventbus.outbox_deliveries")).hasSize(600));
        long before = Stack.POOLS.get("SANDBOX").getMetrics().acquireCount();

        await().during(Duration.ofSeconds(2))
                .until(() -> Stack.POOLS.get("SANDBOX").getMetrics().acquireCount() - before < 80);

        assertThat(sql("select attempts from eventbus.outbox_deliveries")).containsOnly("0");
    }

    @Test
    void aRebuildWaitsForTheExternalCallThatIsRunningAndOtherSubscribersDoNot() {
        Node node = node(Mode.POSTGRESQL_ALONE, RemoteView.class, Usual.class).start();
        CountDownLatch answered = new CountDownLatch(1);
        node.get(Script.class).on("index", call -> answered.await());
        node.fire(new Outside("a", 1));
        eventually(() -> assertThat(effects("index")).hasSize(1));

        CompletableFuture<?> rebuild = CompletableFuture.runAsync(
                () -> Environment.SANDBOX.run(() -> node.get(Rebuilds.class).start("index", OPERATOR)),
                task -> new Thread(task).start());
        eventually(() -> assertThat(sql("select 1 from pg_stat_activity where wait_event = 'PgSleep'"))
                .isNotEmpty());
        node.fire(new Inside("b", 2));
        eventually(() -> assertThat(effects("worker")).hasSize(2));
        assertThat(rebuild).isNotDone();
        answered.countDown();

        rebuild.join();
        eventually(() -> assertThat(effects("index")).containsExactly("a:1", "a:1"));
    }

    @Test
    void anErasureRefusesATransactionThatCannotSeeNewCommits() {
        Node node = node(Mode.POSTGRESQL_ALONE, Usual.class).start();

        assertThatThrownBy(() ->
                        Environment.SANDBOX.run(() -> node.get(Producer.class).inTransaction(() -> {
                            node.get(Tables.class).run("set transaction isolation level repeatable read");
                            node.get(PersonalEvents.class).erase("ann@example.com", List.of(), List.of());
                        })))
                .hasStackTraceContaining("must run at READ COMMITTED");
    }

    @Test
    void aFailingDeliveryIsDiscardedOnlyWhenThatIsAskedForAndFreesItsKey() {
        Node node = node(Mode.POSTGRESQL_ALONE, RemoteView.class).start();
        node.get(Script.class).on("index", call -> assertThat(call.event().n()).isEqualTo(2));
        node.fire(new Outside("a", 1), new Outside("a", 2));
        String states = "select state from eventbus.outbox_deliveries order by position";
        eventually(() -> assertThat(sql(states)).containsExactly("failing", "held"));
        FailedDeliveries letters = node.get(FailedDeliveries.class);

        assertThat(Environment.SANDBOX.call(() -> letters.discard(FailureFilter.ALL, OPERATOR)))
                .isZero();
        assertThat(Environment.SANDBOX.call(() -> letters.discard(FailureFilter.ALL, true, OPERATOR)))
                .isOne();

        eventually(() -> assertThat(sql(states)).containsExactly("discarded", "delivered"));
        assertThat(node.get(Script.class).discards())
                .extracting(Discarded::event)
                .containsExactly(new Outside("a", 1));
    }

    @Test
    void aLaneThatIsCaughtUpRunsNewEventsWithoutReadingThem() {
        Node node = node(Mode.POSTGRESQL_ALONE, Usual.class).start();
        long before = 0;

        for (int n = 1; n <= 35; n++) {
            int fired = n;
            // The node's start, and the lane's first read, are not counted.
            before = n == 6 ? Stack.POOLS.get("SANDBOX").getMetrics().acquireCount() : before;
            node.fire(new Inside("a", n));
            eventually(() -> assertThat(effects("worker")).hasSize(fired));
        }

        // The producer asks the pool twice, and the relay and the handler once each. A read would ask a fifth time.
        assertThat(Stack.POOLS.get("SANDBOX").getMetrics().acquireCount() - before)
                .isLessThan(30 * 4 + 15);
    }

    @Test
    void theBusWorksWhereTheRoleChangesItsIsolationAndTakesOnAnotherRole() throws SQLException {
        node(Mode.POSTGRESQL_ALONE).start().close();
        String login = sql("select session_user").get(0);
        String database = sql("select current_database()").get(0);
        Stack.SERVICES.postgres().runAsSuperuser(database, """
                create role team; grant team to %1$s; grant pg_read_all_data, pg_write_all_data to team;
                grant usage, create on schema public to team;
                alter role %1$s set role team; alter role %1$s set default_transaction_isolation = 'repeatable read'""".formatted(login));
        System.setProperty("hendelse.migrations", "off");
        try (Connection frozen = Services.connect("SANDBOX", Stack.SETTINGS);
                Statement inFrozen = frozen.createStatement();
                Node node = node(Mode.POSTGRESQL_ALONE, Usual.class).startOnOwnPools()) {
            List<String> isolations = new CopyOnWriteArrayList<>();
            node.get(Script.class)
                    .on(
                            "worker",
                            call -> isolations.addAll(node.get(Tables.class).texts("show transaction_isolation")));
            inFrozen.execute("begin; set local application_name = 'frozen'");
            sql(
                    "insert into eventbus.nodes (id, name, seen_at) values ('frozen', 'frozen', now() - interval '1 minute')");
            node.fire(new Inside("a", 1));

            eventually(() -> assertThat(frozen.isValid(1)).isFalse());
            eventually(() -> assertThat(isolations).containsExactly("read committed"));
        } finally {
            System.clearProperty("hendelse.migrations");
            Stack.SERVICES.postgres().runAsSuperuser(database, """
                    alter role %1$s reset role; alter role %1$s reset default_transaction_isolation;
                    select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = '%1$s';
                    drop owned by team; drop role team""".formatted(login));
            Stack.dropIdleConnections();
        }
    }
}
