package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.inject.Inject;
import java.util.List;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.Discards;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.TestEvents.Bulk;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import org.junit.jupiter.api.Test;

/** What the application hears of discards, beyond the plain case that the contract of all buses has. */
class DiscardTest extends EngineTest {

    @Inject
    Subscribers subscribers;

    @Inject
    Discards discards;

    private void failForGood() {
        script.on("alpha", call -> {
            throw new PermanentFailure("no");
        });
    }

    @Test
    void aLargeEventIsHandedOverWholeAndOneThatCannotBeReadDoesNotStopTheDiscard() {
        failForGood();
        String padding = "x".repeat(5000);
        script.on("batched", call -> {
            throw new PermanentFailure("no");
        });
        producer.fire(new Placed("a", 1), new Bulk("b", 2, padding));
        awaitQuiet();
        tables.run("update eventbus.outbox_events set payload = '{\"n\": \"one\"}' where key = 'a'");

        assertThat(deadLetters.discard(FailureFilter.ALL, OPERATOR)).isEqualTo(2);

        assertThat(script.discards())
                .extracting(
                        Discarded::subscriber, discarded -> discarded.envelope().key(), Discarded::event)
                .containsExactly(tuple("alpha", "a", null), tuple("batched", "b", new Bulk("b", 2, padding)));
    }

    @Test
    void theDeliveriesThatARetirementEndsAreDiscardedToo() {
        tables.run("""
                insert into eventbus.subscribers (name, kind, order_per_topic, seen_at) values ('gone', 'declared', false, now() - interval '1 day');
                insert into eventbus.subscriptions values ('test.shipped', 'gone', 1, now() - interval '1 day')""");
        producer.fire(new Shipped("a", 1), new Shipped("a", 2));
        eventually(() -> assertThat(deliveriesTo("gone")).hasSize(2));

        subscribers.retire("gone", OPERATOR);

        assertThat(script.discards())
                .extracting(Discarded::subscriber, Discarded::event, Discarded::reason)
                .containsExactly(
                        tuple("gone", new Shipped("a", 1), OPERATOR.reason()),
                        tuple("gone", new Shipped("a", 2), OPERATOR.reason()));
    }

    @Test
    void aDiscardThatIsUndoneIsHandledOnceThoughTheLaneHasGonePastIt() {
        failForGood();
        producer.fire(new Placed("a", 1));
        awaitQuiet();
        deadLetters.discard(FailureFilter.ALL, OPERATOR);
        script.on("alpha", call -> {});
        producer.fire(new Placed("a", 2));
        awaitQuiet();
        String first = storedEvents().get(0);

        assertThat(List.of(discards.undo("alpha", first), discards.undo("alpha", first)))
                .containsOnly(true);
        awaitQuiet();

        assertThat(tables.effects("alpha")).containsExactly("a:2", "a:1");
        assertThat(discards.undo("alpha", "evt_sandbox_gone")).isFalse();
    }
}
