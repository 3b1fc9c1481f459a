package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.FailedAttempt;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.Note;
import no.hendelse.it.bus.fixture.Notes;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Hasty;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import no.hendelse.it.support.BusArchive;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** What becomes of a handler's work where the server's transactions, pool and JPA have a part. */
public class HandlerIT extends BusTest {
    @Inject
    BeanManager beans;

    @Inject
    Notes notes;

    @Inject
    EntityManager produced;

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("handler", "");
    }

    @Test
    public void aHandlersWritesAndEventsHappenOnceAndNameTheirCause() {
        script.on("beta", call -> {
            beans.getContext(RequestScoped.class);
            producer.fire(new Shipped("a", 2));
            assertThat(call.delivery().attempt()).isEqualTo(3);
        });
        producer.fire(new Shipped("root", 1), new Placed("a", 1));

        awaitQuiet();
        assertThat(tables.effects("beta")).containsExactly("a:1");
        List<String> ids = storedEvents();
        assertThat(script.calls("alpha"))
                .map(Script.Call::envelope)
                .extracting(Envelope::id, Envelope::correlationId, Envelope::causationId, Envelope::environment)
                .containsExactly(
                        tuple(ids.get(0), ids.get(0), null, Environment.SANDBOX),
                        tuple(ids.get(1), ids.get(0), null, Environment.SANDBOX),
                        tuple(ids.get(2), ids.get(0), ids.get(1), Environment.SANDBOX));
    }

    @Test
    public void aHandlerThatSwallowsAnSqlErrorOrMarksForRollbackHasFailed() {
        script.on("alpha", call -> {
            switch (call.delivery().attempt()) {
                case 1 -> tables.swallowSqlError();
                case 2 -> producer.beforeCompletion(tables::swallowSqlError);
                case 3 -> registry.setRollbackOnly();
                default -> {}
            }
        });
        producer.fire(new Shipped("a", 1));

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("a:1");
        assertThat(failedAttempts(storedEvents().get(0), "alpha"))
                .map(FailedAttempt::error)
                .satisfiesExactly(
                        error -> assertThat(error).contains("its exception was swallowed"),
                        error -> assertThat(error).contains("its exception was swallowed"),
                        error -> assertThat(error).contains("marked for rollback"));
    }

    @Test
    public void aHandlerThatHangsTimesOutAndTheWorkerGoesOn() {
        script.on("hasty", call -> {
            switch (call.event().key()) {
                case "in java" -> new CountDownLatch(1).await();
                case "in sql" -> tables.run("select pg_sleep(120)");
                case "in the commit" ->
                    producer.beforeCompletion(() -> {
                        assertThatThrownBy(() -> new CountDownLatch(1).await())
                                .isInstanceOf(InterruptedException.class);
                        registry.setRollbackOnly();
                    });
                default -> {}
            }
        });

        producer.fire(
                new Hasty("in java", 1), new Hasty("in sql", 1), new Hasty("in the commit", 1), new Hasty("fine", 1));

        awaitQuiet();
        assertThat(tables.effects("hasty")).containsExactly("fine:1");
        assertThat(deliveries(DeliveryState.DEAD))
                .hasSize(3)
                .allMatch(dead -> dead.lastError().contains("timeout of 1000 ms"));
        assertThat(failedAttempts(storedEvents().get(0), "hasty").get(0).stackTrace())
                .contains("CountDownLatch.await");
    }

    @Test
    public void losingOurOwnDatabaseConnectionUsesNoAttempt() {
        script.on("alpha", call -> {
            if (script.calls("alpha").size() == 1) {
                tables.run("select pg_terminate_backend(pg_backend_pid())");
            }
        });
        producer.fire(new Shipped("a", 1));

        awaitQuiet();
        assertThat(script.calls("alpha"))
                .extracting(call -> call.delivery().attempt())
                .containsExactly(1, 1);
        assertThat(tables.effects("alpha")).containsExactly("a:1");
    }

    @Test
    public void anEventFromAHandlerOrFromAJpaCallbackNamesItsOwnCause() {
        script.on("batched", call -> {
            String key = call.event().key();
            switch (key) {
                case "a" -> notes.persist(new Note(key));
                case "b" -> produced.persist(new Note(key));
                default -> producer.fire(new TestEvents.Shipped(key, 1));
            }
        });

        backlog("a", "b", "c", "d");

        assertThat(causes()).containsExactly("a<a", "b<b", "c<c", "d<d");
        assertThat(transactionsOfBatched()).isOne();
    }
}
