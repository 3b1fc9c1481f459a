package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.inject.Inject;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.spi.DatabaseFailure;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.support.BusArchive;
import org.awaitility.core.ConditionFactory;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Twenty workers and a producer on a pool of five connections, one of which the bus keeps. */
public class SmallPoolIT extends BusTest {
    @EventTopic(name = "test.crowded")
    public record Crowded(@Key String key, int n) implements TestEvents.Numbered {}

    @Subscriber(value = "crowd", concurrency = 20, timeout = "1s")
    static class Crowd {
        @Inject
        Script script;

        @Handles
        void on(Crowded event, Envelope envelope, Delivery delivery) throws Exception {
            script.handle("crowd", event, envelope, delivery);
        }
    }

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("pool", "hendelse.sandbox.datasource=jdbc/small")
                .addClass(SmallPoolIT.class);
    }

    @Test
    public void workGoesOnWhenEveryHandlerFailsAndThenFires() {
        script.on("crowd", call -> {
            producer.fire(new TestEvents.Shipped(call.event().key(), 1));
            assertThat(call.delivery().attempt()).isGreaterThan(1);
        });

        IntStream.range(0, 200).forEach(n -> producer.fire(new Crowded("k" + n, 1)));

        awaitQuiet();
        assertThat(Stream.of("crowd", "alpha"))
                .allSatisfy(who -> assertThat(tables.effects(who)).hasSize(200).doesNotHaveDuplicates());
        eventually(() -> assertThat(
                        tables.texts(
                                "select query from pg_stat_activity where state = 'idle in transaction' and datname = current_database()"))
                .as("what the pool's connections were left in")
                .isEmpty());
    }

    @Test
    public void moreBreaksOfTheBussOwnConnectionThanThereAreConnectionsLeaveThePoolWhole() {
        String pulse = " from pg_stat_activity where query like 'with alive as%' and datname = current_database()";
        // After each break the bus aborts its open transactions, and this test's own queries are such.
        ConditionFactory despiteAborts =
                await().pollInSameThread().atMost(PATIENCE).ignoreException(DatabaseFailure.class);
        for (int i = 0; i < 6; i++) {
            despiteAborts.until(() -> !tables.texts("select pg_terminate_backend(pid, 5000)" + pulse)
                    .isEmpty());
        }

        producer.fire(new Crowded("k", 1));

        despiteAborts.untilAsserted(() -> assertThat(tables.effects("crowd")).hasSize(1));
    }

    @Test
    public void moreStuckHandlersThanThereAreConnectionsLeaveThePoolWhole() {
        Semaphore never = new Semaphore(0);
        script.on("crowd", call -> {
            if (call.delivery().attempt() == 1) {
                never.acquireUninterruptibly();
            }
        });
        try {
            IntStream.range(0, 6).forEach(n -> producer.fire(new Crowded("k" + n, 1)));

            eventually(() -> assertThat(tables.effects("crowd")).hasSize(6));
        } finally {
            never.release(100);
        }
    }
}
