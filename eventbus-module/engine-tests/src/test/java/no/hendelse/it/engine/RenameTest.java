package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.deadletters.DeadLetters;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Common.Outside;
import no.hendelse.it.engine.Builds.Usual;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The subscriber {@code worker} becomes {@code clerk}. Both builds store their effects as {@code worker}. */
class RenameTest extends ClusterTest {
    private static final Operator OPERATOR = new Operator("tester", "renaming");
    private static final String DELIVERIES =
            "select subscriber || ' ' || state from eventbus.outbox_deliveries order by position, subscriber";
    private static final String WAITING_FOR_HISTORY =
            "select pid from pg_locks where not granted and relation = 'eventbus.trimmed_topics'::regclass";

    abstract static class Handlers extends Builds.Scripted {
        @Handles
        void on(Inside event, Envelope envelope, Delivery delivery) throws Exception {
            script.handle("worker", event, envelope, delivery);
        }

        @Handles(external = true)
        void on(Outside event, Envelope envelope, Delivery delivery) throws Exception {
            script.handle("worker", event, envelope, delivery);
        }
    }

    @Subscriber(value = "clerk", formerly = "worker")
    static class Renamed extends Handlers {}

    @Subscriber("clerk")
    static class Unaware extends Handlers {}

    @Subscriber("worker")
    static class Namesake extends Handlers {}

    private Node node(Class<?>... builds) {
        return node(Mode.POSTGRESQL_ALONE, builds);
    }

    private static void assertDeliveries(Node node, String... expected) {
        eventually(() -> {
            node.tick();
            assertThat(sql(DELIVERIES)).containsExactly(expected);
        });
    }

    private static void pause(Node node, String subscriber) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).pause(subscriber, OPERATOR));
    }

    private static void resume(Node node, String subscriber) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).resume(subscriber, OPERATOR));
    }

    @Test
    void theNewNameHasTheWorkThePauseTheHistoryAndTheIdsOfTheOld() {
        try (Node old = node(Usual.class).start()) {
            old.get(Script.class).on("worker", call -> {
                if (call.is("b", 1)) {
                    throw new PermanentFailure("no");
                }
            });
            old.fire(new Inside("a", 1), new Inside("b", 1), new Inside("b", 2));
            assertDeliveries(old, "worker delivered", "worker dead", "worker held");
            pause(old, "worker");
            old.fire(new Outside("a", 2));
        }

        Node renamed = node(Renamed.class).start();
        renamed.fire(new Inside("a", 3), new Inside("b", 3));

        assertDeliveries(
                renamed,
                "clerk delivered",
                "clerk dead",
                "clerk held",
                "clerk pending",
                "clerk pending",
                "clerk pending");
        assertThat(sql("select name from eventbus.subscribers where paused")).containsExactly("clerk");
        assertThat(sql("select subscriber || ' ' || error from eventbus.failed_attempts"))
                .containsExactly("clerk no");
        resume(renamed, "clerk");
        Environment.SANDBOX.run(() -> {
            renamed.get(DeadLetters.class).replay(DeadLetters.Filter.ALL.subscriber("clerk"), OPERATOR);
            renamed.get(EventBus.class).awaitIdle(Duration.ofSeconds(30));
        });
        renamed.fire(new Inside("a", 4));
        eventually(() -> assertThat(effects("worker")).hasSize(7));
        assertThat(effects("worker"))
                .containsSubsequence("a:1", "a:2", "a:3", "a:4")
                .containsSubsequence("b:1", "b:2", "b:3");
        assertThat(renamed.get(Script.class).calls("worker"))
                .allMatch(call -> call.delivery().id().equals(call.envelope().id() + ":worker"));
        assertThat(sql("select name from eventbus.subscribers")).containsExactlyInAnyOrder("clerk", "pool");
    }

    @ParameterizedTest
    @EnumSource
    void inARollingDeploymentUnderTrafficEachEventIsHandledOnceAndInOrder(Mode mode) {
        Node old = node(mode, Usual.class).start();
        Node renamed = node(mode, Renamed.class);
        Node second = node(mode, Renamed.class);
        CompletableFuture<Void> roll = CompletableFuture.allOf(
                CompletableFuture.runAsync(renamed::start, task -> new Thread(task).start()),
                CompletableFuture.runAsync(second::start, task -> new Thread(task).start()));

        int fired = 0;
        for (int after = 0; after < 30; after += roll.isDone() ? 1 : 0) {
            old.fire(++fired % 3 == 0 ? new Outside("a", fired) : new Inside("a", fired));
            old.tick();
        }
        roll.join();

        List<String> expected =
                IntStream.rangeClosed(1, fired).mapToObj(n -> "a:" + n).toList();
        eventually(() -> {
            renamed.tick();
            assertThat(sql(DELIVERIES)).containsOnly("clerk delivered");
        });
        eventually(() -> assertThat(effects("worker")).isEqualTo(expected));
    }

    @Test
    void theNewNodeWaitsForACallThatTheOldNodeIsMaking() throws Exception {
        Node old = node(Usual.class).start();
        CountDownLatch answer = new CountDownLatch(1);
        old.get(Script.class).on("worker", call -> answer.await());
        old.fire(new Outside("a", 1), new Outside("a", 2));
        eventually(() -> assertThat(old.get(Script.class).calls("worker")).hasSize(1));

        CompletableFuture<Node> renamed =
                CompletableFuture.supplyAsync(node(Renamed.class)::start, task -> new Thread(task).start());
        try {
            eventually(() -> assertThat(sql("select pid from pg_stat_activity where wait_event = 'PgSleep'"))
                    .isNotEmpty());
        } finally {
            answer.countDown();
        }

        assertDeliveries(renamed.get(), "clerk delivered", "clerk delivered");
        assertThat(effects("worker")).containsExactly("a:1", "a:2");
    }

    @Subscriber("worker")
    static class View extends Handlers implements Rebuildable {
        @Inject
        Tables tables;

        @Override
        public void clear() {
            tables.run("delete from effects");
        }
    }

    @Test
    void theNewNameTakesOverARebuildThatIsJustStarting() throws Exception {
        Node old = node(View.class).start();
        old.fire(IntStream.rangeClosed(1, 250).mapToObj(n -> new Inside("a", n)).toArray(DomainEvent[]::new));
        eventually(() -> assertThat(effects("worker")).hasSize(250));
        List<String> once = effects("worker");

        Node now = node(Renamed.class);
        startBeside(old, () -> old.get(Rebuilds.class).start("worker", OPERATOR), now);
        now.fire(new Inside("b", 1));
        Environment.SANDBOX.run(() -> now.get(EventBus.class).awaitIdle(Duration.ofSeconds(30)));

        assertThat(sql("select subscriber || ' ' || state from eventbus.runs")).containsExactly("clerk completed");
        assertThat(effects("worker"))
                .hasSize(251)
                .startsWith(once.toArray(String[]::new))
                .endsWith("b:1");
    }

    @EventTopic(name = "member.joined")
    record Joined(@Personal String email) implements DomainEvent {}

    abstract static class Greeting {
        @Inject
        Tables tables;

        @Handles
        void on(Joined event) {
            tables.effect("greeter", event.email(), 1);
        }
    }

    @Subscriber("greeter")
    static class Greeter extends Greeting {}

    @Subscriber(value = "host", formerly = "greeter")
    static class Host extends Greeting {}

    @Test
    void whatIsErasedDuringTheTakeoverReachesTheNewNameErased() throws Exception {
        Node old = node(Greeter.class, Joined.class).start();
        pause(old, "greeter");
        old.fire(new Joined("ann@example.com"));
        assertDeliveries(old, "greeter pending");

        Node now = node(Host.class, Joined.class);
        startBeside(old, () -> old.get(PersonalEvents.class).erase("ann@example.com", List.of(), List.of()), now);
        resume(now, "host");

        assertDeliveries(now, "host delivered");
        assertThat(effects("greeter")).singleElement().asString().doesNotContain("ann@");
    }

    /** Starts the new node while the old node's work is uncommitted, and commits once the takeover waits for its first lock. */
    private static void startBeside(Node old, Runnable work, Node renamed) throws Exception {
        FutureTask<Node> start = new FutureTask<>(renamed::start);
        Environment.SANDBOX.run(() -> old.get(Databases.class).current().inTransaction(() -> {
            old.get(Tables.class).run("set local idle_in_transaction_session_timeout = 0");
            work.run();
            new Thread(start).start();
            eventually(() -> assertThat(sql(WAITING_FOR_HISTORY)).isNotEmpty());
        }));
        start.get();
    }

    @Test
    void aRollbackTakesTheWorkBackOnceNoNodeHasTheNewName() {
        node(Usual.class).start().close();
        try (Node renamed = node(Renamed.class).start()) {
            renamed.fire(new Inside("a", 1));
            assertDeliveries(renamed, "clerk delivered");
        }
        Node old = node(Usual.class).start();
        old.fire(new Inside("a", 2));
        assertDeliveries(old, "clerk delivered", "clerk pending");

        sql("update eventbus.subscribers set seen_at = now() - interval '31 seconds' where name = 'clerk'");

        assertDeliveries(old, "worker delivered", "worker delivered");
        Node again = node(Renamed.class).start();
        old.fire(new Inside("a", 3));
        assertDeliveries(again, "clerk delivered", "clerk delivered", "clerk delivered");
        assertThat(effects("worker")).containsExactly("a:1", "a:2", "a:3");
    }

    @Test
    void formerlyThatIsAddedLateHandsOverOnlyWhatTheNewNameHasNotHad() {
        try (Node old = node(Usual.class).start()) {
            pause(old, "worker");
            old.fire(new Inside("stranded", 1));
            assertDeliveries(old, "worker pending");
        }
        try (Node unaware = node(Unaware.class).start()) {
            unaware.fire(new Inside("handled", 1));
            assertDeliveries(unaware, "worker pending", "clerk delivered", "worker pending");
            pause(unaware, "clerk");
            unaware.fire(new Inside("waiting", 1));
        }

        Node renamed = node(Renamed.class).start();
        resume(renamed, "clerk");

        assertDeliveries(renamed, "clerk delivered", "clerk delivered", "clerk delivered");
        assertThat(effects("worker")).containsExactly("handled:1", "stranded:1", "waiting:1");
    }

    @Test
    void aLaterBuildMayGiveTheOldNameToAnotherSubscriberWhichGetsIdsOfItsOwn() {
        node(Usual.class).start().close();
        node(Renamed.class).start().close();

        Node both = node(Unaware.class, Namesake.class).start();
        both.fire(new Inside("a", 1));

        assertDeliveries(both, "clerk delivered", "worker delivered");
        assertThat(both.get(Script.class).calls("worker"))
                .extracting(call -> call.delivery().id())
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Subscriber(
            value = "cashier",
            formerly = {"worker", "clerk"})
    static class RenamedAgain extends Handlers {}

    @Test
    void theIdsOutliveASecondRename() {
        node(Usual.class).start().close();
        node(Renamed.class).start().close();
        Node third = node(RenamedAgain.class).start();

        third.fire(new Outside("a", 1));

        assertDeliveries(third, "cashier delivered");
        assertThat(third.get(Script.class).calls("worker").get(0).delivery().id())
                .endsWith(":worker");
    }

    @Test
    void retiringTheNewNameFreesTheOld() {
        node(Renamed.class).start().close();
        sql(
                "update eventbus.subscribers set seen_at = now() - interval '1 hour'; update eventbus.subscriptions set seen_at = now() - interval '1 hour'");
        Node without = node().start();

        Environment.SANDBOX.run(() -> without.get(Subscribers.class).retire("clerk", OPERATOR));

        assertThat(sql("select former from eventbus.renames")).isEmpty();
    }
}
