package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Job;
import no.hendelse.bus.Key;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.internal.admin.DeliveryFilter;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.NodeLatencies;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents.Numbered;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tenants of a concurrent subscriber take turns. The tests count handlers' calls, and never time. */
class TurnsTest extends ClusterTest {
    private static final Operator OPERATOR = new Operator("tester", "a test");
    private static final int BACKLOG = 3000;
    private static final String DEFERRED = "select count(*) from eventbus.outbox_deliveries where due_at = 'infinity'";

    static final class Halls {
        @EventTopic(name = "hall.booked")
        record Booked(@Tenant @Nullable String tenant, @Key String key, int n) implements Numbered {}

        @EventTopic(name = "hall.clean")
        record Clean(@Tenant String tenant, @Key String key, int n) implements Numbered, Job {}

        @Subscriber(value = "halls", concurrency = 4, retries = "none")
        static class Keeper extends Builds.Scripted {
            @Handles
            void on(Booked event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("halls", event, envelope, delivery);
            }

            @Handles(external = true)
            void on(Clean job, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("halls", job, envelope, delivery);
            }
        }
    }

    /** Its list fails whenever it has the events of two tenants. */
    static final class Lists {
        @Subscriber(value = "halls", concurrency = 2, batch = 250)
        static class Keeper extends Builds.Scripted {
            @Handles
            void on(List<Received<Halls.Booked>> all) throws Exception {
                assertThat(all.stream().map(one -> one.event().tenant()).distinct())
                        .hasSize(1);
                for (Received<Halls.Booked> one : all) {
                    script.handle("halls", one.event(), one.envelope(), one.delivery());
                }
            }
        }
    }

    @AfterEach
    void forgetSettings() {
        System.getProperties().keySet().removeIf(name -> name.toString().startsWith("hendelse.subscriber."));
    }

    private Node halls() {
        return node(Mode.POSTGRESQL_ALONE, Halls.class).start();
    }

    /** Events with the numbers from {@code first} on, each with a key of its own. */
    private static DomainEvent[] booked(@Nullable String tenant, int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(n -> new Halls.Booked(tenant, "k" + n, n))
                .toArray(DomainEvent[]::new);
    }

    private static void pause(Node node) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).pause("halls", OPERATOR));
    }

    private static void resume(Node node) {
        Environment.SANDBOX.run(() -> node.get(Subscribers.class).resume("halls", OPERATOR));
    }

    private static List<Integer> handled() {
        return sql("select n from effects order by seq").stream()
                .map(Integer::valueOf)
                .toList();
    }

    private static int number(String query) {
        return Integer.parseInt(sql(query).get(0));
    }

    private static void awaitDeliveries(int count) {
        eventually(() -> assertThat(number("select count(*) from eventbus.outbox_deliveries"))
                .isEqualTo(count));
    }

    private static void awaitHandled(int count) {
        eventually(() -> assertThat(number("select count(*) from effects")).isEqualTo(count));
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 1", "false, 2", "true, 2"})
    @EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
    void anotherTenantsEventDoesNotWaitForABacklog(boolean jobs, int count) {
        List<Node> nodes = Stream.generate(this::halls).limit(count).toList();
        CountDownLatch arrived = new CountDownLatch(1);
        nodes.forEach(node -> node.get(Script.class).on("halls", call -> {
            if (call.event().n() < 0) {
                arrived.countDown();
            }
            // The backlog is slow until then, and would take 19 s on two nodes.
            boolean unused = arrived.await(50, TimeUnit.MILLISECONDS);
        }));
        nodes.get(0)
                .fire(IntStream.range(0, BACKLOG)
                        .mapToObj(n -> jobs
                                ? new Halls.Clean("big", "k" + n % 500, n)
                                : new Halls.Booked("big", "k" + n % 500, n))
                        .toArray(DomainEvent[]::new));
        awaitDeliveries(BACKLOG);
        int before = handled().size();

        nodes.get(count - 1).fire(jobs ? new Halls.Clean("small", "own", -1) : new Halls.Booked("small", "own", -1));

        awaitHandled(BACKLOG + 1);
        assertThat(handled().indexOf(-1) - before).isLessThan(BACKLOG / 6);
        assertThat(
                        sql(
                                "select n from (select n, n < lag(n) over (partition by key order by seq) as late from effects) e where late"))
                .isEmpty();
    }

    @Test
    void twoBacklogsShareTheSubscriberAndAKeyThatBothHaveKeepsItsOrder() {
        Node node = halls();
        pause(node);
        node.fire(booked("north", 0, 1000));
        node.fire(new Halls.Booked("south", "k999", -1));
        node.fire(booked("south", 1000, 1000));
        awaitDeliveries(2001);

        resume(node);

        awaitHandled(2001);
        assertThat(handled().subList(0, 1000)).filteredOn(n -> n >= 1000).hasSizeBetween(300, 700);
        assertThat(handled()).containsSubsequence(999, -1);
    }

    @Test
    void moreTenantsThanARateLimitedSubscriberReadsAtATimeGetTurnsAlike() {
        System.setProperty("hendelse.subscriber.halls.rate", "500/s");
        Node node = halls();
        pause(node);
        IntStream.range(0, 30).forEach(tenant -> node.fire(booked("town-" + tenant, tenant * 100, 100)));
        eventually(() -> assertThat(number(DEFERRED)).isEqualTo(3000));

        resume(node);

        eventually(() -> assertThat(handled()).hasSizeGreaterThan(450));
        assertThat(handled().stream().limit(450).collect(Collectors.groupingBy(n -> n / 100, Collectors.counting())))
                .hasSize(30)
                .allSatisfy((tenant, turns) -> assertThat(turns).isBetween(8L, 25L));
    }

    @Test
    void aListOfTwoTenantsThatFailsLeavesTheRestOfTheBacklogInLists() {
        Node node = node(Mode.POSTGRESQL_ALONE, Lists.class).start();
        pause(node);
        node.fire(booked("north", 0, 2000));
        node.fire(booked("south", 2000, 1));
        eventually(() -> assertThat(number(DEFERRED)).isGreaterThanOrEqualTo(2000));

        resume(node);

        awaitHandled(2001);
        assertThat(number("select count(distinct xmin::text) from effects")).isLessThan(500);
    }

    @Test
    void cancellingADeferredJobFreesWhatItHolds() {
        Node node = halls();
        pause(node);
        node.fire(new Halls.Clean("north", "hall", 1), new Halls.Clean("south", "hall", 2));
        awaitDeliveries(2);
        sql("""
                update eventbus.outbox_deliveries set generation = 1, turn = 'north', due_at = 'infinity';
                update eventbus.outbox_deliveries set state = 'held', due_at = null where position = (select max(position) from eventbus.outbox_deliveries)""");
        String first = sql("select id from eventbus.outbox_events order by seq").get(0);

        assertThat(Environment.SANDBOX.call(() -> node.get(EventBus.class).cancel(first)))
                .isTrue();

        assertThat(sql("select state from eventbus.outbox_deliveries")).containsExactly("pending");
    }

    @Test
    void aTenantsOtherKeysGoOnWhileItsFirstKeyHangs() throws InterruptedException {
        Node node = halls();
        CountDownLatch other = new CountDownLatch(1);
        node.get(Script.class).on("halls", call -> {
            if (call.event().n() < 0) {
                other.countDown();
            }
            other.await();
        });

        node.fire(IntStream.rangeClosed(0, 700)
                .mapToObj(n -> new Halls.Booked("big", n < 700 ? "first" : "other", n < 700 ? n : -1))
                .toArray(DomainEvent[]::new));

        assertThat(other.await(30, TimeUnit.SECONDS)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theNextNodeRunsWhatAStoppedOneHadDeferredAndInOneOrderIfItIsSerial(int concurrency) {
        Node first = halls();
        pause(first);
        first.fire(booked("south", 0, 400));
        first.fire(booked("north", 400, 400));
        eventually(() -> assertThat(number(DEFERRED)).isEqualTo(800));
        first.close();
        sql("update eventbus.subscribers set paused = false");

        System.setProperty("hendelse.subscriber.halls.concurrency", String.valueOf(concurrency));
        halls().tick();

        awaitHandled(800);
        assertThat(handled().equals(IntStream.range(0, 800).boxed().toList())).isEqualTo(concurrency == 1);
    }

    @Test
    void anInstallationWithNoTenantsDefersNothing() {
        halls().fire(booked(null, 0, 1000));

        awaitHandled(1000);
        assertThat(sql("select distinct generation from eventbus.outbox_deliveries"))
                .containsExactly("1");
    }

    @Test
    void aDeliveryThatHasWaitedForItsTurnCountsInTheLatency() {
        Node node = halls();

        node.fire(booked("big", 0, 1000));

        eventually(() -> assertThat(Environment.SANDBOX.call(node.get(NodeLatencies.class)::now))
                .singleElement()
                .returns(1000L, NodeLatencies.OfSubscriber::deliveries));
        assertThat(sql("select distinct turn from eventbus.outbox_deliveries")).contains("big");
    }

    @Test
    void aReplayAndADiscardTakeOneTenantsDeadLetters() {
        Node node = halls();
        node.get(Script.class)
                .on("halls", call -> assertThat(call.delivery().attempt()).isEqualTo(2));
        Stream.of(booked("north", 0, 2), booked("south", 2, 3), booked(null, 5, 4))
                .forEach(node::fire);
        FailedDeliveries letters = node.get(FailedDeliveries.class);
        eventually(() -> assertThat(number("select count(*) from eventbus.outbox_deliveries where state = 'dead'"))
                .isEqualTo(9));

        assertThat(Environment.SANDBOX.call(() -> letters.replay(ofTenant("north"), OPERATOR)))
                .isEqualTo(2);
        assertThat(Environment.SANDBOX.call(() -> letters.discard(ofTenant("south"), OPERATOR)))
                .isEqualTo(3);

        eventually(
                () -> assertThat(sql("select concat(tenant_id, ' ', state) from eventbus.delivery_status group by 1"))
                        .containsExactlyInAnyOrder("north delivered", "south discarded", " dead"));
    }

    private static FailureFilter ofTenant(String tenant) {
        return new DeliveryFilter(null, null, null, tenant, null).ofFailures();
    }
}
