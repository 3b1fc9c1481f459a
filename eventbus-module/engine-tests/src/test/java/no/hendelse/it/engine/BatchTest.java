package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.operations.Activity;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Bulk;
import org.junit.jupiter.api.Test;

/** Deliveries that share a transaction keep every guarantee. */
@org.junit.jupiter.api.TestMethodOrder(org.junit.jupiter.api.MethodOrderer.MethodName.class)
class BatchTest extends EngineTest {
    @Inject
    Activity activity;

    @Test
    void whatWaitsSharesTransactionsInOrderAndWhatIsAloneDoesNotWait() {
        producer.fire(new Bulk("alone", 1, ""));
        awaitQuiet();
        tables.run("delete from effects");

        producer.fire(IntStream.rangeClosed(1, 100)
                .mapToObj(n -> new Bulk("a", n, "x".repeat(n % 10 == 0 ? 40_000 : 1)))
                .toArray(Bulk[]::new));
        awaitQuiet();

        assertThat(tables.effects("batched")).isEqualTo(numbered("a", 100));
        assertThat(transactionsOfBatched()).isEqualTo(10);
        assertThat(script.calls("batched"))
                .hasSize(101)
                .filteredOn(call -> ((Bulk) call.event()).filler().length() == 40_000)
                .hasSize(10);
    }

    @Test
    void anEventFiredAtTheCommitMakesTheBatchRunSingly() {
        script.on(
                "batched",
                call -> producer.beforeCompletion(
                        () -> producer.fire(new TestEvents.Shipped(call.event().key(), 1))));

        backlog("a", "b");

        assertThat(causes()).containsExactly("a<a", "b<b");
    }

    @Test
    void aFailureCountsOnceAndHoldsItsKeyAloneAlsoInLaterBatches() {
        script.on("batched", call -> {
            producer.fire(new TestEvents.Shipped(call.event().key(), 1));
            if (call.is("b", 2)) {
                throw new IOException("refused");
            }
        });

        backlog("a", "b", "b", "c");
        backlog("b", "d", "d");

        assertThat(tables.effects("batched")).containsExactly("a:1", "c:4", "d:6", "d:7");
        assertThat(causes()).containsExactly("a<a", "c<c", "d<d", "d<d");
        assertThat(transactionsOfBatched()).isEqualTo(3);
        assertThat(deliveriesTo("batched")).extracting(DeliveryStatus::attempts).containsExactly(1, 1, 0, 1, 0, 1, 1);
        assertThat(deliveries(DeliveryState.HELD)).hasSize(2);
    }

    @Test
    void anSqlErrorThatTheLastHandlerSwallowsFailsOnlyItsDelivery() {
        script.on("batched", call -> {
            if (call.is("b", 2)) {
                tables.swallowSqlError();
            }
        });

        backlog("a", "b");

        assertThat(tables.effects("batched")).containsExactly("a:1");
        assertThat(deliveries(DeliveryState.FAILING))
                .extracting(DeliveryStatus::key)
                .containsExactly("b");
    }

    @Test
    void aHandlerThatIgnoresItsTimeoutInABatchEndsAsOneCountedAttempt() {
        Semaphore stuck = new Semaphore(0);
        script.on("batched", call -> {
            if (call.is("b", 2)) {
                stuck.acquireUninterruptibly();
            }
        });
        try {
            backlog("a", "b", "c");

            assertThat(tables.effects("batched")).containsExactly("a:1", "c:3");
            assertThat(deliveries(DeliveryState.FAILING)).singleElement().satisfies(failing -> {
                assertThat(failing.attempts()).isOne();
                assertThat(failing.lastError()).contains("timeout");
            });
        } finally {
            stuck.release(10);
        }
    }

    /** Its name puts it last, since the subscriber then runs singly for a minute. */
    @Test
    void whenBatchesKeepFailingThatIsCountedAndLoggedAndTheHandlersStopRunningTwice() {
        script.on("batched", call -> producer.beforeCompletion(() -> producer.fire(new TestEvents.Shipped("a", 1))));
        long before = activity.failedBatches().getOrDefault("batched", 0L);

        try (Logs logs = new Logs()) {
            backlog(Collections.nCopies(200, "a").toArray(String[]::new));

            assertThat(logs.warnings()).singleElement().asString().contains("5 batches of batched", "singly");
        }
        assertThat(activity.failedBatches()).containsEntry("batched", before + 5);
        assertThat(script.calls("batched")).hasSize(250);
        assertThat(tables.effects("batched")).hasSize(200);
    }
}
