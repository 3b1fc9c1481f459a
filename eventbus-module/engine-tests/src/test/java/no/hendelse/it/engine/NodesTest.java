package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.agroal.api.AgroalDataSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.operations.Connections;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Common.Outside;
import no.hendelse.it.engine.Builds.Common.Shared;
import no.hendelse.it.engine.Builds.Usual;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Nodes that share the work, and wake each other with no tick. */
@ParameterizedClass
@EnumSource(Mode.class)
class NodesTest extends ClusterTest {
    @Parameter
    Mode mode;

    @Test
    void aSerialSubscriberRunsOneHandlerAtATimeAndInOrderOnTwoNodes() {
        List<Node> both =
                List.of(node(mode, Usual.class).start(), node(mode, Usual.class).start());
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        both.forEach(node -> node.get(Script.class).on("worker", call -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            // Long enough for the other node to get in, if anything lets it.
            node.get(Tables.class).run("select pg_sleep(0.003)");
            running.decrementAndGet();
            // A retry is what one node would run while the other is further on.
            assertThat(call.event().n() % 10 == 0 && call.delivery().attempt() == 1)
                    .isFalse();
        }));

        IntStream.rangeClosed(1, 150)
                .forEach(n -> both.get(n % 2).fire(n % 3 == 0 ? new Outside("k" + n, n) : new Inside("k" + n, n)));

        eventually(() -> assertThat(sql("select position from eventbus.outbox_deliveries where state = 'delivered'"))
                .hasSize(150));
        assertThat(most).hasValue(1);
        assertThat(sql("select n from effects where n % 10 <> 0 order by seq"))
                .map(Integer::valueOf)
                .hasSize(135)
                .isSorted();
    }

    @Test
    void aConcurrentSubscriberHasItsConcurrencyOnEachNodeAndKeepsEachKeyInOrder() {
        List<Node> both =
                List.of(node(mode, Usual.class).start(), node(mode, Usual.class).start());
        CountDownLatch four = new CountDownLatch(4);
        both.forEach(node -> node.get(Script.class).on("pool", call -> {
            four.countDown();
            four.await();
            assertThat(call.event().n() % 17 == 0 && call.delivery().attempt() == 1)
                    .isFalse();
        }));

        IntStream.range(0, 240).forEach(n -> both.get(n % 5 % 2).fire(new Shared("k" + n % 8, n)));

        eventually(() -> assertThat(effects("pool")).hasSize(240));
        assertThat(
                        sql(
                                "select n from (select n, lag(n) over (partition by key order by seq) as before from effects) e where n <= before"))
                .isEmpty();
    }

    @Test
    void whatOneNodeRelaysWakesTheNodeThatHasTheSubscriber() {
        Node producer = node(mode).start();
        Node consumer = node(mode, Usual.class).start();
        List<Inside> heard = new CopyOnWriteArrayList<>();
        Subscription temporary = Environment.SANDBOX.call(
                () -> consumer.get(EventBus.class).subscribe(Inside.class, (event, envelope) -> heard.add(event)));

        // More than one, since a node also looks for work once as it starts to listen.
        for (int n = 1; n <= 4; n++) {
            int fired = n;
            producer.fire(new Inside("a", n));
            eventually(() -> assertThat(List.of(effects("worker"), heard)).allMatch(got -> got.size() == fired));
        }

        temporary.close();
        assertThat(sql("""
                select name from eventbus.subscribers union select subscriber from eventbus.subscriptions
                union select subscriber from eventbus.outbox_deliveries""")).containsExactlyInAnyOrder("worker", "pool");
    }

    @Test
    void whatOnlyAnotherNodeCanHandleIsLeftToItAtNoAttempt() {
        Node newer = node(mode, Usual.class).start();
        Node older = node(mode, Builds.PerTopic.class).start();

        IntStream.rangeClosed(1, 4).forEach(n -> older.fire(new Outside("a", n)));

        eventually(() -> assertThat(sql("select state || attempts from eventbus.outbox_deliveries"))
                .hasSize(4)
                .containsOnly("delivered1"));
        assertThat(newer.get(Script.class).calls("worker")).hasSize(4);
    }

    @Test
    void afterAnOutageWakeUpsWorkAgainWithNoTick() {
        Node producer = node(mode).start();
        Node consumer = node(mode, Usual.class).start();
        Supplier<Boolean> up = () -> Environment.SANDBOX.call(consumer.get(Connections.class)::isDatabaseUp);
        sql(
                "select pg_terminate_backend(pid) from pg_stat_activity where usename = current_user and pid <> pg_backend_pid()");
        eventually(() -> assertThat(up.get()).isFalse());
        Stack.POOLS.get("SANDBOX").flush(AgroalDataSource.FlushMode.IDLE);
        eventually(() -> assertThat(up.get()).isTrue());

        for (int n = 1; n <= 3; n++) {
            int fired = n;
            producer.fire(new Inside("a", n));
            eventually(() -> assertThat(effects("worker")).hasSize(fired));
        }
    }
}
