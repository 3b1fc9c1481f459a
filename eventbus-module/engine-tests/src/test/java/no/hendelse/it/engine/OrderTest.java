package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.TopicStatus;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.it.bus.fixture.TestEvents.Parallel;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import no.hendelse.it.bus.fixture.TestEvents.TopicA;
import no.hendelse.it.bus.fixture.TestEvents.TopicB;
import org.junit.jupiter.api.Test;

/** What comes in which order, what a failure holds, and what it leaves alone. */
class OrderTest extends EngineTest {

    private void failForGood(String subscriber, String key, int n) {
        script.on(subscriber, call -> {
            if (call.is(key, n)) {
                throw new PermanentFailure("no");
            }
        });
    }

    @Test
    void everySubscriberSeesOneOrderAcrossKeysAndProducers() throws Exception {
        List<Future<?>> producers = new ArrayList<>();
        for (String key : List.of("a", "b", "c", "d")) {
            producers.add(inBackground(
                    () -> IntStream.rangeClosed(1, 50).forEach(n -> producer.fire(new Placed(key, n)))));
        }
        for (Future<?> done : producers) {
            done.get();
        }

        awaitQuiet();
        assertThat(tables.effects("alpha")).hasSize(200).isEqualTo(tables.effects("beta"));
        assertThat(tables.effects("alpha"))
                .filteredOn(effect -> effect.startsWith("c"))
                .isEqualTo(numbered("c", 50));
    }

    @Test
    void overlappingTransactionsOnTheSameKeysAllCommitAndEverySubscriberSeesOneOrder() throws Exception {
        CyclicBarrier allHaveFired = new CyclicBarrier(10);
        List<Future<?>> producers = IntStream.rangeClosed(1, 20)
                .<Future<?>>mapToObj(n -> inBackground(() -> producer.inTransaction(() -> {
                    producer.fire(
                            new Placed("new", n),
                            new Placed(n % 2 == 0 ? "a" : "b", n),
                            new Placed(n % 2 == 0 ? "b" : "a", n));
                    // Their outbox rows are written and not committed. Ten at a time, which the pool has room for.
                    producer.beforeCompletion(() -> assertThatCode(() -> allHaveFired.await(1, TimeUnit.MINUTES))
                            .doesNotThrowAnyException());
                })))
                .toList();
        for (Future<?> done : producers) {
            done.get();
        }

        awaitQuiet();
        assertThat(tables.effects("alpha")).hasSize(60).isEqualTo(tables.effects("beta"));
    }

    @Test
    void whatAnotherNodeHasRelayedAndNeverAnnouncedComesBeforeLaterEvents() {
        producer.fire(new Shipped("first", 1));
        awaitQuiet();

        // The keys differ, so the gate does not help.
        tables.run(Rows.relayed(
                "id, topic, version, key, payload",
                "select 'slow' || n, 'test.shipped', 1, 'slow', json_build_object('key', 'slow', 'n', n) from generate_series(1, 2) n",
                """
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at)
                select position, 'alpha', seq, topic, key, now() from relayed"""));
        producer.fire(new Shipped("fast", 1));

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("first:1", "slow:1", "slow:2", "fast:1");
    }

    @Test
    void fiftyEqualRecordsAreFiftyEventsInFiringOrder() {
        script.on("patient", call -> {
            if (script.calls("patient").size() == 50) {
                throw new IllegalStateException("only this one");
            }
        });
        producer.fire(Collections.nCopies(50, new Patient("a", 1)).toArray(DomainEvent[]::new));

        eventually(() -> assertThat(deliveries(DeliveryState.FAILING)).hasSize(1));
        assertThat(storedEvents()).hasSize(50).doesNotHaveDuplicates();
        assertThat(script.calls("patient"))
                .extracting(call -> call.envelope().id())
                .isEqualTo(storedEvents());
        // The records are equal, but the one that was fired first gave its id to the correlation.
        Envelope first = script.calls("patient").get(0).envelope();
        assertThat(first.id()).isEqualTo(first.correlationId());
        assertThat(deliveries(DeliveryState.DELIVERED)).hasSize(49);
    }

    @Test
    void aRetryIsNotOvertakenOnItsKeyAndDelaysNoOtherKey() {
        script.on("alpha", call -> {
            if (call.is("a", 2) && call.delivery().attempt() <= 2) {
                throw new IllegalStateException("twice");
            }
        });
        producer.fire(
                new Placed("a", 1),
                new Placed("a", 2),
                new Shipped("a", 3),
                new Placed("b", 1),
                new Placed("a", 4),
                new Placed("a", 5));

        eventually(() -> assertThat(tables.effects("alpha")).hasSize(6));
        assertThat(tables.effects("alpha"))
                .filteredOn(effect -> effect.startsWith("a"))
                .isEqualTo(numbered("a", 5));
        assertThat(script.calls("alpha")).filteredOn(call -> call.is("a", 2)).hasSize(3);
    }

    @Test
    void aFailingDeliveryHoldsItsKeyAndNothingElse() {
        script.on("patient", call -> assertThat(call.is("a", 1)).isFalse());
        producer.fire(new Patient("a", 1), new Patient("a", 2), new Patient("b", 1));

        eventually(() -> assertThat(tables.effects("patient")).containsExactly("b:1"));
        assertThat(deliveriesTo("patient"))
                .extracting(DeliveryStatus::state)
                .containsExactly(DeliveryState.FAILING, DeliveryState.HELD, DeliveryState.DELIVERED);
    }

    @Test
    void aDeadLetterHoldsItsKeyAcrossTopicsUntilItIsReplayed() {
        failForGood("alpha", "a", 1);
        producer.fire(new Placed("a", 1), new Shipped("a", 2), new Placed("b", 1), new Placed("a", 3));

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("b:1");
        assertThat(tables.effects("beta")).containsExactly("a:1", "b:1", "a:3");
        assertThat(deliveries(DeliveryState.DEAD))
                .singleElement()
                .satisfies(dead -> assertThat(dead.holds()).isEqualTo(2));
        assertThat(topics.all())
                .filteredOn(topic -> topic.counts().held() + topic.counts().dead() > 0)
                .extracting(
                        TopicStatus::topic,
                        topic -> topic.counts().held(),
                        topic -> topic.counts().dead())
                .containsExactly(tuple("test.placed", 1L, 1L), tuple("test.shipped", 1L, 0L));

        script.on("alpha", call -> {});
        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(1);

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("b:1", "a:1", "a:2", "a:3");
        assertThat(tables.effects("beta")).hasSize(3);
    }

    @Test
    void aDiscardFreesWhatWasHeld() {
        failForGood("alpha", "a", 1);
        producer.fire(new Placed("a", 1), new Placed("a", 2), new Placed("a", 3));
        awaitQuiet();

        assertThat(deadLetters.discard(FailureFilter.ALL, OPERATOR)).isEqualTo(1);

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("a:2", "a:3");
        assertThat(deliveries(DeliveryState.DISCARDED))
                .extracting(DeliveryStatus::discardReason)
                .containsExactly("handled by hand");
        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isZero();
    }

    @Test
    void anEventWithoutAKeyHoldsNothing() {
        failForGood("alpha", null, 1);
        producer.fire(new Placed(null, 1), new Placed(null, 2));

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly(":2");
    }

    @Test
    void withOrderPerTopicAFailureHoldsItsWholeTopicAndNoOther() {
        failForGood("topical", "a", 1);
        producer.fire(new TopicA("a", 1), new TopicA("b", 2), new TopicB("a", 3));

        awaitQuiet();
        assertThat(tables.effects("topical")).containsExactly("a:3");
        assertThat(deliveries(DeliveryState.HELD))
                .extracting(DeliveryStatus::key)
                .containsExactly("b");
    }

    @Test
    void aConcurrentSubscriberWorksOnSeveralKeysAtOnceAndKeepsEachInOrder() {
        CountDownLatch twoAtOnce = new CountDownLatch(2);
        Random random = new Random(7);
        script.on("parallel", call -> {
            twoAtOnce.countDown();
            waitFor(twoAtOnce);
            if (call.delivery().attempt() < 3 && random.nextInt(5) == 0) {
                throw new IllegalStateException("now and then");
            }
        });
        List<String> keys = List.of("a", "b", "c", "d", "e", "f");
        IntStream.rangeClosed(1, 30)
                .forEach(n -> producer.fire(
                        keys.stream().map(key -> new Parallel(key, n)).toArray(DomainEvent[]::new)));

        eventually(() -> assertThat(tables.effects("parallel")).hasSize(180));
        assertThat(keys)
                .allSatisfy(key -> assertThat(tables.effects("parallel"))
                        .filteredOn(effect -> effect.startsWith(key))
                        .isEqualTo(numbered(key, 30)));
        assertThat(deliveriesTo("parallel"))
                .noneMatch(delivery -> String.valueOf(delivery.lastError()).contains("latch"));
    }

    @Test
    void aStuckSubscriberDelaysNoProducerNoOtherSubscriberAndNotLive() {
        CountDownLatch unstuck = new CountDownLatch(1);
        script.on("alpha", call -> {
            if (call.envelope().environment() == Environment.SANDBOX) {
                waitFor(unstuck);
            }
        });
        try {
            IntStream.rangeClosed(1, 20).forEach(n -> producer.fire(new Placed("a", n)));
            eventually(() -> assertThat(tables.effects("beta")).hasSize(20));
            Environment.LIVE.run(() -> {
                producer.fire(new Placed("a", 1));
                eventually(() -> assertThat(tables.effects("alpha")).containsExactly("a:1"));
            });
            assertThat(tables.effects("alpha")).isEmpty();
        } finally {
            unstuck.countDown();
        }
        awaitQuiet();
        assertThat(tables.effects("alpha")).isEqualTo(numbered("a", 20));
    }

    @Test
    void aConcurrentSubscriberGoesOnBehindAKeyThatFillsAWholeRead() {
        CountDownLatch unstuck = new CountDownLatch(1);
        script.on("parallel", call -> {
            if (call.is("hot", 1)) {
                waitFor(unstuck);
            }
        });
        try {
            producer.fire(IntStream.rangeClosed(1, 601)
                    .mapToObj(n -> new Parallel(n <= 600 ? "hot" : "cold", n))
                    .toArray(DomainEvent[]::new));

            eventually(() -> assertThat(tables.effects("parallel")).containsExactly("cold:601"));
        } finally {
            unstuck.countDown();
        }
        awaitQuiet();
        assertThat(tables.effects("parallel"))
                .filteredOn(effect -> effect.startsWith("hot"))
                .isEqualTo(numbered("hot", 600));
    }

    @Test
    void theTicksGoOnThroughMoreHeldKeysThanOneChecks() {
        script.on("patient", call -> assertThat(call.event().n()).isEqualTo(2));
        producer.fire(IntStream.range(0, 300)
                .mapToObj(i -> new Patient("k%03d".formatted(i / 2), i % 2 + 1))
                .toArray(DomainEvent[]::new));
        eventually(() -> assertThat(deliveries(DeliveryState.HELD)).hasSize(150));

        tables.run("delete from eventbus.outbox_deliveries where state = 'failing' and ordering_key = 'k149'");

        eventually(() -> {
            node.tick();
            assertThat(tables.effects("patient")).containsExactly("k149:2");
        });
    }

    @Test
    void theTickFreesAHeldDeliveryWhoseBlockerIsGone() {
        script.on("patient", call -> assertThat(call.is("a", 1)).isFalse());
        producer.fire(new Patient("a", 1), new Patient("a", 2), new Patient("a", 3));
        eventually(() -> assertThat(deliveries(DeliveryState.HELD)).hasSize(2));

        tables.run("delete from eventbus.outbox_deliveries where state = 'failing'");
        node.tick();

        eventually(() -> assertThat(tables.effects("patient")).containsExactly("a:2", "a:3"));
    }
}
