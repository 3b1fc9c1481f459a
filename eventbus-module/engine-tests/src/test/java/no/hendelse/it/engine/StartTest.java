package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Upcasts;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.engine.Builds.Common.Inside;
import org.junit.jupiter.api.Test;

/** What a new build does at its first start, on a database that has events. */
class StartTest extends ClusterTest {
    private Node node(Class<?>... builds) {
        return node(Mode.POSTGRESQL_ALONE, builds);
    }

    @Subscriber(value = "model", withHistory = true)
    static class Model extends Builds.Scripted {
        @Handles
        void on(Inside event, Envelope envelope, Delivery delivery) throws Exception {
            script.handle("model", event, envelope, delivery);
        }
    }

    private static void awaitRelayed() {
        eventually(() -> assertThat(sql("select seq from eventbus.unrelayed")).isEmpty());
    }

    @Test
    void aNewReadModelGetsItsHistoryOnceAndBeforeTheEventsThatArriveMeanwhile() {
        Node old = node().start();
        old.fire(IntStream.rangeClosed(1, 250).mapToObj(n -> new Inside("a", n)).toArray(DomainEvent[]::new));
        awaitRelayed();
        List<Node> newer = List.of(node(Model.class), node(Model.class));
        CompletableFuture<Void> starts = CompletableFuture.allOf(newer.stream()
                .map(node -> CompletableFuture.runAsync(node::start, task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new));

        int fired = 250;
        for (int after = 0; after < 10; after += starts.isDone() ? 1 : 0) {
            old.fire(new Inside("a", ++fired));
        }
        starts.join();
        Node restarted = node(Model.class).start();
        Environment.SANDBOX.run(() -> restarted.get(EventBus.class).awaitIdle(Duration.ofSeconds(60)));

        assertThat(effects("model"))
                .isEqualTo(
                        IntStream.rangeClosed(1, fired).mapToObj(n -> "a:" + n).toList());
        assertThat(sql("select kind || ' ' || state from eventbus.runs")).containsExactly("rebuild completed");
    }

    @Subscriber(value = "model", formerly = "never-ran-here", withHistory = true)
    static class RenamedModel extends Model {}

    @Test
    void aFormerNameThatNeverRanHereLeavesTheHistoryToComeAndADeadLetterInItEndsTheWait() {
        try (Node old = node().start()) {
            old.fire(IntStream.rangeClosed(1, 250)
                    .mapToObj(n -> new Inside("a", n))
                    .toArray(DomainEvent[]::new));
            awaitRelayed();
        }
        Node node = node(RenamedModel.class);
        node.get(Script.class).on("model", call -> {
            if (call.is("a", 2)) {
                throw new PermanentFailure("no");
            }
        });

        node.start();
        Environment.SANDBOX.run(() -> node.get(EventBus.class).awaitIdle(Duration.ofSeconds(20)));

        assertThat(effects("model")).containsExactly("a:1");
        assertThat(node.get(Script.class).alarms()).hasSize(1);
    }

    @Subscriber("model")
    static class ModelWithNoHistory extends Model {}

    @Test
    void aNodeThatDiesBeforeItStartsTheHistoryLeavesThatToTheNextStartOfAnyBuild() {
        Node old = node().start();
        old.fire(new Inside("a", 1));
        awaitRelayed();
        sql("alter table eventbus.runs add constraint no_runs check (false) not valid");
        try (Node dying = node(Model.class)) {
            assertThatThrownBy(dying::start).hasStackTraceContaining("no_runs");
        } finally {
            sql("alter table eventbus.runs drop constraint no_runs");
        }
        old.fire(new Inside("a", 2));

        node(ModelWithNoHistory.class).start();

        eventually(() -> assertThat(effects("model")).containsExactly("a:1", "a:2"));
    }

    @Test
    void aReadModelWithNoHistoryGetsTheFirstEvent() {
        Node node = node(Model.class).start();

        node.fire(new Inside("a", 1));

        eventually(() -> assertThat(effects("model")).containsExactly("a:1"));
    }

    static final class First {
        record Refund(String account) {}

        @EventTopic(name = "fee.booked")
        record Booked(@Key String id, String payer, long cents, Refund refund) implements DomainEvent {}
    }

    static final class RenamedField {
        @EventTopic(name = "fee.booked")
        record Booked(@Key String id, String customer, long cents, First.Refund refund) implements DomainEvent {}
    }

    static final class RenamedNumber {
        @EventTopic(name = "fee.booked")
        record Booked(@Key String id, String payer, long amount, First.Refund refund) implements DomainEvent {}
    }

    static final class RenamedInside {
        record ByIban(String iban) {}

        @EventTopic(name = "fee.booked")
        record Booked(@Key String id, String payer, long cents, ByIban refund) implements DomainEvent {}
    }

    static final class Harmless {
        record Aliased(@JsonAlias("account") String iban) {}

        @EventTopic(name = "fee.booked")
        record Booked(@Key String id, @JsonProperty("payer") String customer, long cents, Aliased refund, String note)
                implements DomainEvent {}
    }

    static final class Raised {
        @EventTopic(name = "fee.booked", version = 2)
        record Booked(@Key String id, String customer) implements DomainEvent {
            record V1(String id, String payer) {}

            @Upcasts(from = 1)
            static Booked of(V1 old) {
                return new Booked(old.id(), old.payer());
            }
        }
    }

    /** Only the oldest event has a refund. */
    private void storeFees() {
        try (Node first = node(First.class).start()) {
            first.fire(new First.Booked("a", "Anna", 500, new First.Refund("1234")));
            first.fire(IntStream.range(0, 200)
                    .mapToObj(n -> new First.Booked("b", "Bo", n, null))
                    .toArray(DomainEvent[]::new));
        }
    }

    private void assertRefused(Class<?> build, String... words) {
        try (Node node = node(build)) {
            assertThatThrownBy(node::start).hasMessageContainingAll(words).hasMessageNotContaining("Anna");
        }
    }

    @Test
    void aFieldThatIsRenamedAtTheSameVersionStopsEachStartAndTheCuresWork() {
        storeFees();

        assertRefused(
                RenamedField.class,
                "fee.booked",
                "'payer'",
                "'customer'",
                "@JsonProperty(\"payer\")",
                "@Upcasts(from = 1)");
        assertRefused(RenamedField.class, "'payer'");
        assertRefused(RenamedInside.class, "'refund.account'", "'refund.iban'");
        assertRefused(RenamedNumber.class, "amount", "@Upcasts(from = 1)");

        try (Node harmless = node(Harmless.class).start()) {
            harmless.fire(new Harmless.Booked("c", "Cy", 1, new Harmless.Aliased("NO1"), "a note"));
        }
        node(Raised.class).start();
        node(First.class).start();
    }

    @Test
    void aRenameIsFoundAlsoWhereNoEarlierBuildHasRecordedItsShape() {
        storeFees();
        sql("delete from eventbus.outlines");

        assertRefused(RenamedField.class, "'payer'");
        assertRefused(RenamedNumber.class, "'amount'");
    }

    static final class Dropped {
        @EventTopic(name = "fee.booked")
        record Booked(@Key String id, long cents, First.Refund refund) implements DomainEvent {}
    }

    @Test
    void aFieldThatOneBuildHasDroppedDoesNotStopALaterBuildFromAddingAnother() {
        storeFees();

        node(Dropped.class).start().close();
        node(RenamedField.class).start().fire(new RenamedField.Booked("c", "Cy", 1, null));

        assertThat(sql("select key from eventbus.outbox_events where payload ~ 'customer'"))
                .containsExactly("c");
    }

    static final class ByPerson {
        @EventTopic(name = "fees.refunded")
        record Refunded(Map<String, First.Refund> refunds) implements DomainEvent {}
    }

    static final class ByPersonRenamed {
        @JsonInclude(JsonInclude.Include.NON_NULL)
        record Sparse(String iban) {}

        @EventTopic(name = "fees.refunded")
        record Refunded(Map<String, Sparse> refunds) implements DomainEvent {}
    }

    @Test
    void aRecordThatLeavesOutNullsIsCheckedTooAndAMapsKeyIsNotQuoted() {
        try (Node first = node(ByPerson.class).start()) {
            first.fire(new ByPerson.Refunded(Map.of("Anna", new First.Refund("1234"))));
        }

        assertRefused(ByPersonRenamed.class, "'refunds.*.account'");
    }

    @Test
    void aRenameIsFreeWhileNoEventHasTheOldShape() {
        node(First.class).start().close();

        node(RenamedField.class).start().fire(new RenamedField.Booked("a", "Anna", 1, null));

        assertThat(sql("select topic from eventbus.outbox_events")).containsExactly("fee.booked");
    }
}
