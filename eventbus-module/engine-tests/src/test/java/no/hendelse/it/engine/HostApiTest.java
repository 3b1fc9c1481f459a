package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.deadletters.DeadLetters;
import no.hendelse.bus.deadletters.DeadLetters.Filter;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Common.Outside;
import no.hendelse.it.engine.Builds.Common.Shared;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a host's own code and tests call: the dead letters, and the wait for an idle bus. */
class HostApiTest extends ClusterTest {
    private static final Operator OPERATOR = new Operator("nightly-job", "mended");

    private Node node;
    private Script script;
    private Environment.Scope sandbox;

    @BeforeEach
    void start() {
        node = node(Mode.POSTGRESQL_ALONE, Builds.Usual.class, Builds.WithJob.class)
                .start();
        script = node.get(Script.class);
        sandbox = Environment.SANDBOX.enter();
    }

    @AfterEach
    void leaveSandbox() {
        sandbox.close();
    }

    private void awaitIdle() {
        node.get(EventBus.class).awaitIdle(Duration.ofSeconds(30));
    }

    @Test
    void deadLettersAreFoundReplayedAndDiscardedOneByOneOrByFilter() {
        DeadLetters letters = node.get(DeadLetters.class);
        Script.Behaviour dies = call -> {
            throw new PermanentFailure("no " + call.event().key());
        };
        script.on("worker", dies);
        script.on("pool", dies);
        node.fire(new Inside("a", 1), new Inside("b", 1), new Shared("c", 1));
        awaitIdle();
        script.reset();

        assertThat(letters.find(Filter.ALL, 10)).extracting(DeadLetter::error).containsExactly("no c", "no b", "no a");
        assertThat(letters.find(Filter.ALL.tenant("nobody"), 10)).isEmpty();
        DeadLetter newest = letters.find(Filter.ALL.subscriber("worker"), 1).get(0);
        assertThat(letters.eventOf(newest)).hasValue(new Inside("b", 1));
        assertThat(letters.replay(Filter.of(newest), OPERATOR)).isEqualTo(1);
        assertThat(letters.discard(Filter.ALL.topic("work.shared"), OPERATOR)).isEqualTo(1);
        awaitIdle();

        assertThat(effects("worker")).containsExactly("b:1");
        assertThat(letters.find(Filter.ALL, 10)).extracting(DeadLetter::error).containsExactly("no a");
        assertThat(
                        sql(
                                "select action from eventbus.operator_log where operator = 'nightly-job' and action <> 'pause' order by seq"))
                .containsExactly("replay", "discard");
        assertThatThrownBy(() -> letters.find(Filter.ALL.subscriber("wroker"), 1))
                .hasMessageContaining("worker");
        assertThatThrownBy(() -> Filter.ALL.tenant(null)).isInstanceOf(NullPointerException.class);
    }

    @Test
    void theWaitCoversRetriesAndTheEventsThatHandlersFire() {
        script.on("pool", call -> {
            if (call.delivery().attempt() == 1) {
                throw new IllegalStateException("not yet");
            }
            node.fire(new Outside("a", 2));
        });

        node.fire(new Shared("a", 1));
        awaitIdle();

        assertThat(effects("worker")).containsExactly("a:2");
    }

    @Test
    void theWaitLeavesOutWhatOnlyAnOperatorOrTheClockCanStart() {
        script.on("worker", call -> {
            throw new PermanentFailure("no");
        });
        node.get(Subscribers.class).pause("pool", OPERATOR);
        node.fire(new Inside("a", 1), new Inside("a", 2), new Shared("a", 3));
        node.get(Databases.class)
                .call(database -> node.get(EventBus.class)
                        .enqueue(
                                new Builds.WithJob.Errand("a", 4), Instant.now().plusSeconds(3600)));

        awaitIdle();

        assertThat(sql("select state from eventbus.outbox_deliveries order by position"))
                .containsExactly("dead", "held", "pending");
    }

    @Test
    void aWaitInVainSaysWhatIsUnderWayAndOneInATransactionIsRefused() {
        CountDownLatch answer = new CountDownLatch(1);
        script.on("worker", call -> answer.await());
        node.fire(new Inside("a", 1));
        eventually(() -> assertThat(script.calls("worker")).hasSize(1));

        try {
            assertThatThrownBy(() -> node.get(EventBus.class).awaitIdle(Duration.ofMillis(50)))
                    .hasMessageContaining("work.inside is pending for worker");
            assertThatThrownBy(() -> node.get(Databases.class).current().inTransaction(this::awaitIdle))
                    .hasMessageContaining("in a transaction");
        } finally {
            answer.countDown();
        }
    }
}
