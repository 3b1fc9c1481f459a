package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.upkeep.Retention;
import no.hendelse.bus.operations.Operator;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Builds.Common.Inside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A read model that is built anew ends as one that never was. */
@ParameterizedClass
@EnumSource(Mode.class)
class RebuildTest extends ClusterTest {
    private static final Operator OPERATOR = new Operator("tester", "a new column");

    @Parameter
    Mode mode;

    static final class Views {
        @Subscriber(value = "view", batch = 20, retries = "none")
        static class View extends Builds.Scripted implements Rebuildable {
            @Inject
            Tables tables;

            @Handles
            void on(Inside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("view", event, envelope, delivery);
            }

            @Override
            public void clear() {
                tables.run("delete from effects where who = 'view'");
            }
        }

        @Subscriber(value = "untouched", batch = 20)
        static class Untouched extends Builds.Scripted {
            @Handles
            void on(Inside event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("untouched", event, envelope, delivery);
            }
        }
    }

    private static Runs.Run rebuild(Node node, String subscriber) {
        return Environment.SANDBOX.call(() -> node.get(Rebuilds.class).start(subscriber, OPERATOR));
    }

    private static void fire(Node node, int from, int to) {
        node.fire(IntStream.rangeClosed(from, to)
                .mapToObj(n -> new Inside("k" + n % 7, n))
                .toArray(DomainEvent[]::new));
    }

    private static void assertEqualViews(Node survivor, int events) {
        eventually(() -> {
            survivor.tick();
            assertThat(sql("select state from eventbus.runs order by id desc limit 1"))
                    .containsExactly("completed");
            assertThat(effects("view")).hasSize(events).isEqualTo(effects("untouched"));
        });
    }

    @Test
    void underTrafficAllHistoryRunsInOrderBeforeAnyLaterEvent() {
        Node one = node(mode, Views.class).start();
        Node other = node(mode, Views.class).start();
        fire(one, 1, 900);
        CompletableFuture<Void> traffic = CompletableFuture.runAsync(
                () -> IntStream.rangeClosed(901, 1200).forEach(n -> fire(n % 2 == 0 ? one : other, n, n)),
                task -> new Thread(task).start());
        eventually(() -> assertThat(effects("view").size()).isGreaterThan(300));

        Runs.Run run = rebuild(other, "view");

        traffic.join();
        assertEqualViews(one, 1200);
        assertThat(Stream.of(one, other)
                        .flatMap(node -> node.get(Script.class).calls("view").stream())
                        .filter(call -> call.delivery().backfill())
                        .map(call -> call.delivery().position())
                        .distinct())
                .hasSize((int) run.total());
    }

    @Test
    void deadAndHeldDeliveriesAreReplacedAndASecondRebuildEndsTheFirst() {
        Node node = node(mode, Views.class).start();
        node.get(Script.class).on("view", call -> assertThat(call.event().n()).isNotEqualTo(2));
        fire(node, 1, 2000);
        eventually(
                () -> assertThat(sql("select distinct state from eventbus.outbox_deliveries where subscriber = 'view'"))
                        .containsExactlyInAnyOrder("delivered", "dead", "held"));
        Runs.Run stuck = rebuild(node, "view");
        eventually(() -> assertThat(
                        sql("select 1 from eventbus.outbox_deliveries where state = 'dead' and run is not null"))
                .hasSize(1));
        assertThatThrownBy(
                        () -> Environment.SANDBOX.run(() -> node.get(Runs.class).cancel(stuck, OPERATOR)))
                .hasMessageContaining("cannot be stopped");
        node.get(Script.class).reset();

        rebuild(node, "view");
        fire(node, 2001, 2010);

        assertEqualViews(node, 2010);
    }

    @Test
    void itIsRefusedWithNothingChangedWhereHistoryIsGoneOrTheSubscriberKeepsNoReadModel() {
        Node node = node(mode, Views.class).start();
        fire(node, 1, 3);
        eventually(() -> assertThat(sql("select 1 from eventbus.outbox_deliveries where state = 'delivered'"))
                .hasSize(6));

        Environment.SANDBOX.run(
                () -> new Retention(node.get(Databases.class).current(), Duration.ZERO).pass(() -> true));

        assertThatThrownBy(() -> rebuild(node, "view"))
                .hasMessageContaining("retention has removed events on work.inside");
        assertThatThrownBy(() -> rebuild(node, "untouched")).hasMessageContaining("does not implement Rebuildable");
        assertThat(effects("view")).hasSize(3);
    }

    @Test
    void aBackfillTakesAKeyAndTellsTheHandlerTheEventsOwnPosition() {
        Node node = node(mode, Views.class).start();
        fire(node, 1, 8);
        eventually(() -> assertThat(effects("untouched")).hasSize(8));

        Environment.SANDBOX.run(() -> node.get(Backfills.class)
                .start(new Backfills.Request("untouched", null, null, "k1", null, null), OPERATOR));

        eventually(() -> assertThat(effects("untouched")).hasSize(10).endsWith("k1:1", "k1:8"));
        List<Delivery> calls = node.get(Script.class).calls("untouched").stream()
                .map(Script.Call::delivery)
                .toList();
        assertThat(calls.subList(0, 8))
                .noneMatch(Delivery::backfill)
                .extracting(Delivery::position)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(calls.subList(8, 10))
                .allMatch(Delivery::backfill)
                .extracting(Delivery::position)
                .containsExactly(calls.get(0).position(), calls.get(7).position());
    }
}
