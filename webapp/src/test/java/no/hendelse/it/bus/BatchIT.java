package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.Note;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Bulk;
import no.hendelse.it.support.BusArchive;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Deliveries that share a transaction keep every guarantee. */
public class BatchIT extends BusTest {
    @Inject
    Subscribers subscribers;

    @Inject
    EntityManager produced;

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("batch", "");
    }

    /** One event on each key, numbered in turn, all waiting when the subscriber gets to them. */
    private void backlog(String... keys) {
        subscribers.pause("batched", OPERATOR);
        int before = deliveriesTo("batched").size();
        producer.fire(IntStream.range(0, keys.length)
                .mapToObj(i -> new Bulk(keys[i], before + i + 1, ""))
                .toArray(Bulk[]::new));
        eventually(() -> assertThat(deliveriesTo("batched")).hasSize(before + keys.length));
        // So that the sweep takes them for overdue at once.
        tables.run(
                "update eventbus.outbox_deliveries set due_at = due_at - interval '1 minute' where state = 'pending'");
        subscribers.resume("batched", OPERATOR);
        eventually(() -> assertThat(deliveries(DeliveryState.PENDING)).isEmpty());
    }

    private int transactions() {
        return tables.texts("select distinct xmin::text from effects where who = 'batched'")
                .size();
    }

    /** The key of each event that a handler has fired, and that of its cause. */
    private List<String> causes() {
        return tables.texts(
                "select e.key || '<' || c.key from eventbus.outbox_events e join eventbus.outbox_events c on c.id = e.causation_id order by e.seq");
    }

    @Test
    public void whatWaitsSharesTransactionsInOrderAndWhatIsAloneDoesNotWait() {
        producer.fire(new Bulk("alone", 1, ""));
        awaitQuiet();
        tables.run("delete from effects");

        producer.fire(IntStream.rangeClosed(1, 100)
                .mapToObj(n -> new Bulk("a", n, "x".repeat(n % 10 == 0 ? 40_000 : 1)))
                .toArray(Bulk[]::new));
        awaitQuiet();

        assertThat(tables.effects("batched")).isEqualTo(numbered("a", 100));
        assertThat(transactions()).isBetween(10, 50);
        assertThat(script.calls("batched"))
                .hasSize(101)
                .filteredOn(call -> ((Bulk) call.event()).filler().length() == 40_000)
                .hasSize(10);
    }

    @Test
    public void anEventFromAHandlerOrFromAJpaCallbackNamesItsOwnCause() {
        script.on("batched", call -> {
            String key = call.event().key();
            switch (key) {
                case "a" -> producer.persist(new Note(key));
                case "b" -> produced.persist(new Note(key));
                default -> producer.fire(new TestEvents.Shipped(key, 1));
            }
        });

        backlog("a", "b", "c", "d");

        assertThat(causes()).containsExactly("a<a", "b<b", "c<c", "d<d");
        assertThat(transactions()).isOne();
    }

    @Test
    public void anEventFiredAtTheCommitMakesTheBatchRunSingly() {
        script.on(
                "batched",
                call -> producer.beforeCompletion(
                        () -> producer.fire(new TestEvents.Shipped(call.event().key(), 1))));

        backlog("a", "b");

        assertThat(causes()).containsExactly("a<a", "b<b");
    }

    @Test
    public void aFailureCountsOnceAndHoldsItsKeyAloneAlsoInLaterBatches() {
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
        assertThat(transactions()).isEqualTo(3);
        assertThat(deliveriesTo("batched")).extracting(DeliveryStatus::attempts).containsExactly(1, 1, 0, 1, 0, 1, 1);
        assertThat(deliveries(DeliveryState.HELD)).hasSize(2);
    }

    @Test
    public void anSqlErrorThatTheLastHandlerSwallowsFailsOnlyItsDelivery() {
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
    public void aHandlerThatIgnoresItsTimeoutInABatchEndsAsOneCountedAttempt() {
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
}
