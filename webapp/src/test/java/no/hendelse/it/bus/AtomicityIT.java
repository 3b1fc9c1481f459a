package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionalException;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.Note;
import no.hendelse.it.bus.fixture.Notes;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Rich;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import no.hendelse.it.bus.fixture.TimerProducer;
import no.hendelse.it.support.BusArchive;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** An event exists exactly when its business transaction committed, and in that transaction's environment alone. */
public class AtomicityIT extends BusTest {
    @Inject
    Event<Placed> placed;

    @Inject
    UserTransaction transaction;

    @Inject
    TimerProducer timer;

    @Inject
    Notes notes;

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("atomicity", "");
    }

    private void business(Producer.Work rest) {
        producer.inTransaction(() -> {
            tables.effect("business", "a", 1);
            rest.run();
        });
    }

    private void assertNothingHappened() {
        assertThat(tables.effects("business")).isEmpty();
        assertThat(storedEvents()).isEmpty();
    }

    @Test
    public void theOutboxRowIsWrittenBeforeCompletionAndCommitsWithTheBusinessRow() {
        List<Integer> rows = new ArrayList<>();
        business(() -> {
            placed.fire(new Placed("a", 1));
            rows.add(storedEvents().size());
            producer.beforeCompletion(() -> rows.add(storedEvents().size()));
        });

        assertThat(rows).containsExactly(0, 1);
        awaitQuiet();
        assertThat(Stream.of("business", "alpha", "beta"))
                .allSatisfy(who -> assertThat(tables.effects(who)).containsExactly("a:1"));
    }

    @Test
    public void aTransactionThatRollsBackDeliversNothing() {
        assertThatThrownBy(() -> business(() -> {
                    placed.fire(new Placed("a", 1));
                    throw new IllegalArgumentException("no");
                }))
                .hasMessage("no");
        // Also when the rollback comes after the outbox row was written.
        assertThatThrownBy(() -> business(() -> {
                    placed.fire(new Placed("a", 2));
                    producer.beforeCompletion(registry::setRollbackOnly);
                }))
                .isInstanceOfAny(TransactionalException.class, RollbackException.class);
        assertNothingHappened();

        producer.fire(new Placed("later", 1));
        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("later:1");
    }

    @Test
    public void aFailedOutboxInsertRollsBackAndTellsTheCallerWhy() {
        tables.run("alter table eventbus.outbox_events add constraint out_of_order check (key <> 'a')");
        try {
            assertThatThrownBy(() -> business(() -> placed.fire(new Placed("a", 1))))
                    .hasStackTraceContaining("could not be stored")
                    .hasStackTraceContaining("out_of_order");
        } finally {
            tables.run("alter table eventbus.outbox_events drop constraint out_of_order");
        }
        assertNothingHappened();
    }

    @Test
    public void aRefusedFireStopsTheCommitEvenIfTheProducerCatchesIt() {
        assertThatThrownBy(() -> business(() -> assertThatThrownBy(() -> placed.fire(new Placed("k".repeat(10_000), 1)))
                        .hasMessageContaining("10000 characters, and the limit is 500")))
                .isInstanceOfAny(TransactionalException.class, RollbackException.class);
        assertNothingHappened();
    }

    @Test
    public void aProducerThatSwallowsAnSqlErrorGetsAnError() {
        assertThatThrownBy(() -> business(() -> {
                    placed.fire(new Placed("a", 1));
                    tables.swallowSqlError();
                }))
                .hasStackTraceContaining("its exception was swallowed");
        assertThatThrownBy(() -> business(() -> {
                    placed.fire(new Placed("a", 1));
                    producer.beforeCompletion(tables::swallowSqlError);
                }))
                .hasStackTraceContaining("its exception was swallowed");
        assertNothingHappened();
    }

    @Test
    public void anEventFiredFromTheCommitTimeFlushIsStoredWithItsChange() {
        notes.persist(new Note("alone"));
        producer.inTransaction(() -> {
            placed.fire(new Placed("first", 1));
            notes.persist(new Note("second"));
        });

        awaitQuiet();
        assertThat(tables.texts("select key from notes")).containsExactlyInAnyOrder("alone", "second");
        assertThat(tables.effects("alpha")).containsExactly("alone:1", "first:1", "second:1");
    }

    @Test
    public void aFireOutsideATransactionIsRefused() {
        assertThatThrownBy(() -> placed.fire(new Placed("a", 1))).hasMessageContaining("outside a transaction");
        assertNothingHappened();
    }

    @Test
    public void fireAsyncIsRefusedAndTakesTheBusinessChangeWithIt() {
        assertThatThrownBy(() -> business(() -> assertThatThrownBy(() ->
                                placed.select().fireAsync(new Placed("a", 1)).toString())
                        .hasMessageContaining("Use fire")))
                .hasStackTraceContaining("fireAsync leaves the transaction");
        assertNothingHappened();
    }

    @Test
    public void aFireAfterSetRollbackOnlyIsRefused() {
        assertThatThrownBy(() -> business(() -> {
                    registry.setRollbackOnly();
                    placed.fire(new Placed("a", 1));
                }))
                .hasMessageContaining("marked for rollback");
        assertNothingHappened();
    }

    @Test
    public void aFireAfterTheTransactionTimedOutIsRefused() throws Exception {
        transaction.setTransactionTimeout(1);
        transaction.begin();
        try {
            eventually(() -> assertThat(registry.getTransactionStatus()).isNotEqualTo(Status.STATUS_ACTIVE));
            assertThatThrownBy(() -> placed.fire(new Placed("a", 1))).hasMessageContaining("timed out");
        } finally {
            transaction.rollback();
            transaction.setTransactionTimeout(0);
        }
        assertNothingHappened();
    }

    @Test
    public void aFireFromAnEjbTimerArrivesAndLeavesACleanLog() throws IOException {
        Path log = Path.of(System.getenv("HENDELSE_TEST_LOG"));
        int before = Files.readAllLines(log).size();

        timer.fireSoon("a");

        eventually(() -> assertThat(tables.effects("alpha")).containsExactly("a:1"));
        assertThat(Files.readAllLines(log).stream().skip(before))
                .noneMatch(line -> line.matches(".*( [EW] |FFDC|WARN|ERROR|SEVERE).*"));
    }

    @Test
    public void aLateCommitIsDeliveredAndMakesNobodyWait() throws Exception {
        CountDownLatch written = new CountDownLatch(1);
        CountDownLatch mayCommit = new CountDownLatch(1);
        Future<?> late = inBackground(() -> producer.inTransaction(() -> {
            placed.fire(new Placed("late", 1));
            // By now its row has the lowest id of all.
            producer.beforeCompletion(() -> assertThatCode(() -> {
                        written.countDown();
                        waitFor(mayCommit);
                    })
                    .doesNotThrowAnyException());
        }));
        waitFor(written);
        assertThatThrownBy(() -> producer.inTransaction(() -> {
                    IntStream.rangeClosed(1, 10_000).forEach(n -> placed.fire(new Placed("rolled back", n)));
                    producer.beforeCompletion(registry::setRollbackOnly);
                }))
                .isInstanceOfAny(TransactionalException.class, RollbackException.class);
        IntStream.rangeClosed(1, 500).forEach(n -> placed(n));
        awaitQuiet();
        assertThat(tables.effects("alpha")).isEqualTo(numbered("early", 500));

        mayCommit.countDown();
        late.get();

        awaitQuiet();
        assertThat(Stream.of("alpha", "beta"))
                .allSatisfy(who -> assertThat(tables.effects(who)).hasSize(501).endsWith("late:1"));
        assertThat(tables.texts("select max(seq) - min(seq) from eventbus.outbox_events"))
                .containsExactly("10500");
    }

    private void placed(int n) {
        producer.fire(new Placed("early", n));
    }

    @Test
    public void valuesComeBackAsTheyWereFired() {
        Rich fired = new Rich(
                "Øİı😀",
                1,
                new BigDecimal("10.10"),
                (1L << 53) + 1,
                null,
                List.of(),
                Instant.parse("2027-01-02T03:04:05.123456789Z"),
                "Øİı😀 \0 \" \\ \ud83d");
        producer.fire(fired);

        awaitQuiet();
        assertThat(script.calls("alpha")).singleElement().satisfies(call -> {
            assertThat(call.event()).isEqualTo(fired);
            assertThat(call.envelope().key()).isEqualTo("Øİı😀");
        });
    }

    @Test
    public void aSandboxEventAndWhatItCausesNeverTouchLive() {
        script.on("beta", call -> producer.fire(new Shipped(call.event().key(), 2)));

        producer.fire(new Placed("sand", 1));
        Environment.LIVE.run(() -> producer.fire(new Placed("live", 1)));

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("sand:1", "sand:2");
        assertThat(storedEvents()).hasSize(2).allMatch(id -> id.startsWith("evt_sandbox_"));
        Environment.LIVE.run(() -> {
            awaitQuiet();
            assertThat(tables.effects("alpha")).containsExactly("live:1", "live:2");
            assertThat(storedEvents()).hasSize(2).allMatch(id -> id.startsWith("evt_live_"));
        });
    }

    @Test
    public void workWithNoEnvironmentFailsAndDoesNotFallBackToLive() {
        FutureTask<Void> fire = new FutureTask<>(() -> producer.fire(new Placed("a", 1)), null);
        threads().newThread(fire).start();

        assertThatThrownBy(fire::get).hasStackTraceContaining("No environment is set");
        assertThat(Environment.LIVE.call(this::storedEvents)).isEmpty();
    }

    @Test
    public void oneTransactionCannotFireInBothEnvironments() {
        assertThatThrownBy(() -> business(() -> {
                    placed.fire(new Placed("a", 1));
                    Environment.LIVE.run(() -> placed.fire(new Placed("a", 2)));
                }))
                .hasStackTraceContaining("both live and sandbox");
        assertNothingHappened();
        assertThat(Environment.LIVE.call(this::storedEvents)).isEmpty();
    }
}
