package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.SubscriberStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.support.Migrations;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Usual;
import no.hendelse.launcher.Services;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Builds that differ, and parts that fail. None of it depends on the broker. */
class ChangesTest extends ClusterTest {
    private static final Operator OPERATOR = new Operator("tester", "mended");
    private static final String DAYS_PASS = "update eventbus.schedules set fired_until = now() - interval '3 days'";

    private Node node(Class<?>... builds) {
        return node(Mode.POSTGRESQL_ALONE, builds);
    }

    private static void tickUntil(Node node, ThrowingRunnable assertion) {
        eventually(() -> {
            node.tick();
            assertion.run();
        });
    }

    @Test
    void aJobThatAnOlderNodeFindsFirstWaitsForItsSubscriber() {
        Node older = node(Usual.class).start();
        Node newer = node(Builds.WithJob.class);

        // As a host's startup bean does, before the bus has registered its subscribers.
        newer.fire(new Builds.WithJob.Errand("a", 1));
        older.fire(new Inside("later", 1));
        eventually(() -> assertThat(effects("worker")).hasSize(1));
        newer.start();

        eventually(() -> assertThat(effects("runner")).containsExactly("a:1"));
    }

    @Test
    void aRecurringTopicGoesOnAfterANodeWithAnotherExpressionHasComeAndGone() {
        Node daily = node(Builds.Daily.class).start();
        node(Builds.Weekly.class).start().close();

        sql(DAYS_PASS);

        tickUntil(
                daily,
                () -> assertThat(sql("select topic from eventbus.outbox_events"))
                        .containsExactly("time.report"));
    }

    @Test
    void aRecurringTopicThatCannotBeMadeIsLoggedAsThatAndStopsNothingElse() {
        Node node =
                node(Usual.class, Builds.BrokenClock.class, Builds.Daily.class).start();
        try (Logs logs = new Logs()) {
            sql(DAYS_PASS);
            tickUntil(node, () -> assertThat(logs.warnings()).isNotEmpty());

            sql("update eventbus.subscribers set seen_at = now() - interval '1 hour'");

            tickUntil(
                    node,
                    () -> assertThat(Environment.SANDBOX.<List<SubscriberStatus>>call(node.get(Subscribers.class)::all))
                            .hasSize(2)
                            .noneMatch(SubscriberStatus::removed));
            eventually(() ->
                    assertThat(sql("select topic from eventbus.outbox_events")).containsExactly("time.report"));
            assertThat(logs.warnings()).singleElement().asString().contains("time.broken", "no such time");
        }
    }

    @Test
    void aChangedOrderHoldsForTheDeliveriesThatAreUnsettled() {
        Script.Behaviour firstFails = call -> {
            if (call.is("a", 1)) {
                throw new PermanentFailure("no");
            }
        };
        String states = "select state from eventbus.outbox_deliveries order by position";
        try (Node perKey = node(Usual.class).start()) {
            perKey.get(Script.class).on("worker", firstFails);
            perKey.fire(new Inside("a", 1), new Inside("a", 2));
            eventually(() -> assertThat(sql(states)).containsExactly("dead", "held"));
        }

        try (Node perTopic = node(Builds.PerTopic.class).start()) {
            perTopic.fire(new Inside("b", 1), new Inside("a", 3));
            eventually(() -> assertThat(sql(states)).containsExactly("dead", "held", "held", "held"));
        }

        Node perKey = node(Usual.class).start();
        eventually(() -> assertThat(sql(states)).containsExactly("dead", "held", "delivered", "held"));
        Environment.SANDBOX.call(() -> perKey.get(FailedDeliveries.class).replay(FailureFilter.ALL, OPERATOR));
        eventually(() -> assertThat(effects("worker")).containsExactly("b:1", "a:1", "a:2", "a:3"));
    }

    @Test
    void theTickRemovesTheTemporarySubscriptionOfANodeThatDied() {
        Node node = node().start();
        sql("""
                insert into eventbus.subscribers (name, kind, order_per_topic, seen_at) values ('temporary.x', 'temporary', false, now());
                insert into eventbus.subscriptions values ('work.inside', 'temporary.x', 1, now())""");
        String rows =
                "select name from eventbus.subscribers union all select subscriber from eventbus.outbox_deliveries";
        node.fire(new Inside("a", 1));
        eventually(() -> assertThat(sql(rows)).hasSize(2));

        sql("update eventbus.subscribers set seen_at = now() - interval '31 seconds'");

        tickUntil(node, () -> assertThat(sql(rows)).isEmpty());
    }

    @Test
    void anOutageOfOneDatabaseEndsNoTransactionInTheOther() throws Exception {
        node().start();
        String pulse = "select pid from pg_stat_activity where datname = 'sandbox' and query like 'with alive as%'";
        eventually(() -> assertThat(sql(pulse)).hasSize(1));
        // Where both environments have one login, as they may.
        Stack.sql("LIVE", "grant connect on database live to sandbox");
        try (Connection inLive = DriverManager.getConnection(
                        Stack.SETTINGS.require("LIVE_DB_URL"),
                        "sandbox",
                        Stack.SETTINGS.require("SANDBOX_DB_PASSWORD"));
                Statement handler = inLive.createStatement()) {
            handler.execute("begin; set local application_name = '"
                    + sql("select id from eventbus.nodes").get(0) + "'");
            List<String> broken = sql(pulse);

            sql("select pg_terminate_backend(" + broken.get(0) + ")");
            eventually(() -> assertThat(sql(pulse)).hasSize(1).isNotEqualTo(broken));

            assertThat(handler.execute("select 1")).isTrue();
        }
    }

    @Test
    @EnabledIfSystemProperty(
            named = "soak",
            matches = "true",
            disabledReason = "it takes a minute; run it with -Dsoak=true")
    void aSecondNodeWaitsForAMigrationThatTakesAMinute() throws Exception {
        List<CompletableFuture<Void>> nodes;
        try (Connection slow = Services.connect("LIVE", Stack.SETTINGS);
                Statement sql = slow.createStatement()) {
            sql.execute("select pg_advisory_lock(77)");
            nodes = Stream.generate(() -> CompletableFuture.runAsync(
                            () -> Migrations.apply(Stack.POOLS.get("LIVE"), "slow"), task -> new Thread(task).start()))
                    .limit(2)
                    .toList();

            await().during(Duration.ofSeconds(55))
                    .atMost(Duration.ofSeconds(60))
                    .until(() -> nodes.stream().noneMatch(Future::isDone));
        }
        nodes.forEach(CompletableFuture::join);
    }

    @Test
    void aBrokerThatIsNamedAndHasNoClientIsRefused() {
        Node node = node(Mode.ARTEMIS);
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(new ClassLoader(usual) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return name.endsWith(Broker.class.getName())
                        ? Collections.emptyEnumeration()
                        : super.getResources(name);
            }
        });
        try {
            assertThatThrownBy(node::start).hasStackTraceContaining("Add the dependency no.hendelse:hendelse-artemis");
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }
}
