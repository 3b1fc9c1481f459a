package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Causes;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.Jobs;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Window;
import no.hendelse.bus.operations.Workloads;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Parallel;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import no.hendelse.launcher.Services;
import org.junit.jupiter.api.Test;

/** What an operator's actions do to deliveries: pausing, retrying, replaying many, and backfilling. */
class OperationsTest extends EngineTest {
    @Inject
    Subscribers subscribers;

    @Inject
    Backfills backfills;

    @Inject
    Runs runs;

    @Inject
    Workloads workloads;

    @Inject
    Jobs jobs;

    @Inject
    PersonalEvents personalEvents;

    @Inject
    EventBus bus;

    private void fire(int count, IntFunction<DomainEvent> nth) {
        producer.fire(IntStream.rangeClosed(1, count).mapToObj(nth).toArray(DomainEvent[]::new));
    }

    private Runs.Run now(Runs.Run run) {
        return runs.find(run.kind(), run.id()).orElseThrow();
    }

    @Test
    void aPausedSubscriberStartsNothingAndGoesOnInOrderAcrossKeys() throws Exception {
        CountDownLatch paused = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(paused));
        fire(20, n -> new Placed("sent" + n, n));
        eventually(() -> assertThat(script.calls("alpha")).hasSize(1));
        try {
            Stream.of("alpha", "parallel").forEach(name -> subscribers.pause(name, OPERATOR));
            paused.countDown();
            fire(10, n -> new Parallel("a", n));
            fire(600, n -> new Placed("unsent" + n, n));

            eventually(() -> assertThat(tables.effects("beta")).hasSize(620));
            assertThat(script.calls("alpha")).hasSize(1);
            assertThat(script.calls("parallel")).isEmpty();
        } finally {
            Stream.of("alpha", "parallel").forEach(name -> subscribers.resume(name, OPERATOR));
        }
        producer.fire(new Placed("after", 1));

        awaitQuiet();
        assertThat(tables.effects("alpha")).hasSize(621).isEqualTo(tables.effects("beta"));
        assertThat(tables.effects("parallel")).isEqualTo(numbered("a", 10));
    }

    @Test
    void aFailingDeliveryIsRetriedNowAndWhatItHeldNamesItAndFollows() {
        script.on(
                "patient",
                call -> assertThat(call.is("a", 1) && call.delivery().attempt() == 1)
                        .isFalse());
        producer.fire(new Patient("a", 1), new Patient("a", 2));
        eventually(() -> assertThat(deliveries(DeliveryState.HELD))
                .extracting(DeliveryStatus::heldBy)
                .containsExactly(storedEvents().get(0)));

        assertThat(deadLetters.retryFailing(FailureFilter.ofEvent(storedEvents().get(0), "patient"), OPERATOR))
                .isEqualTo(1);

        eventually(() -> assertThat(tables.effects("patient")).containsExactly("a:1", "a:2"));
    }

    @Test
    void anExternalCallThatIsUnderWayIsNotRetriedBesideItself() {
        CountDownLatch asked = new CountDownLatch(1);
        script.on("outside-call", call -> {
            assertThat(call.delivery().attempt()).isEqualTo(2);
            waitFor(asked);
        });
        producer.fire(new TestEvents.Outside("a", 1));
        eventually(() -> assertThat(script.calls("outside-call")).hasSize(2));

        long retried =
                deadLetters.retryFailing(FailureFilter.ofEvent(storedEvents().get(0), null), OPERATOR);
        asked.countDown();

        assertThat(retried).isZero();
        awaitQuiet();
    }

    @Test
    void errorsThatDifferInIdsAndNumbersAreOneCause() {
        List<String> errors = List.of(
                "No booking 3f2b8c1e-0a4d-4e0b-9c55-aaaaaaaaaaaa for cus_NffrFeUfNV after 12.50 s at 2027-01-01T10:00:00Z",
                "No booking aaaaaaaa-bbbb-4ccc-addd-eeeeeeeeeeee for cus_9s6XKzkNRiz8i3 after 7 s at 2027-02-03T04:05:06.789+01:00",
                "The constraint no_double_booking is violated",
                "The constraint other_rule is violated");
        script.on("alpha", call -> {
            throw new PermanentFailure(errors.get(call.event().n()));
        });
        IntStream.range(0, 4).forEach(n -> producer.fire(new Shipped("k" + n, n)));
        producer.fire(new Shipped("k0", 0), new Shipped("k1", 0), new Shipped("k1", 0));
        awaitQuiet();

        assertThat(deadLetters.summary(FailureFilter.ALL, 10).groups())
                .extracting(Causes.Group::count, Causes.Group::holds)
                .containsExactly(tuple(2L, 3L), tuple(1L, 0L), tuple(1L, 0L));
    }

    @Test
    void aLargeReplayShowsProgressAndLetsANewEventIn() {
        script.on("alpha", call -> {
            throw new PermanentFailure("no");
        });
        fire(900, n -> new Shipped("k" + n, n));
        awaitQuiet();
        CountDownLatch fired = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(fired));

        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(900);
        Runs.Run run = runs.running().get(0);
        producer.fire(new Shipped("new", 1));
        eventually(() -> assertThat(deliveries(DeliveryState.PENDING)).hasSize(201));
        fired.countDown();

        assertThat(run).extracting(Runs.Run::total, Runs.Run::done).containsExactly(900L, 0L);
        eventually(() ->
                assertThat(now(run)).extracting(Runs.Run::state, Runs.Run::done).containsExactly("completed", 900L));
        assertThat(tables.effects("alpha")).hasSize(901).doesNotHaveDuplicates();
        assertThat(tables.effects("alpha").indexOf("new:1")).isLessThanOrEqualTo(400);
    }

    @Test
    void aBackfillRepeatsHistoryInTheOrderThatItWasDeliveredAndSkipsWhatIsUnsettled() throws Exception {
        script.on("beta", call -> {
            if (call.is("dead", 1)) {
                throw new PermanentFailure("no");
            }
        });
        CountDownLatch overtaken = new CountDownLatch(1);
        CountDownLatch written = new CountDownLatch(1);
        // Its row is written first and it commits last, so its place in the table is not its place in the order.
        Future<?> late = inBackground(() -> producer.inTransaction(() -> {
            producer.fire(new Placed("late", 1));
            producer.beforeCompletion(() -> {
                written.countDown();
                assertThatCode(() -> waitFor(overtaken)).doesNotThrowAnyException();
            });
        }));
        waitFor(written);
        producer.fire(new Placed("dead", 1));
        fire(250, n -> new Placed("k" + n % 7, n));
        awaitQuiet();
        overtaken.countDown();
        late.get();
        awaitQuiet();
        List<String> firstTime = tables.effects("beta");
        tables.run("delete from effects");
        Backfills.Request request = new Backfills.Request("beta", "test.*", null, null, null, null);

        assertThat(backfills.preview(request))
                .isEqualTo(new Backfills.Preview(List.of("test.placed"), 252, 0, 251, 0, 1));
        Runs.Run run = backfills.start(request, OPERATOR);

        eventually(() ->
                assertThat(now(run)).extracting(Runs.Run::state, Runs.Run::done).containsExactly("completed", 251L));
        assertThat(tables.effects("beta")).isEqualTo(firstTime).endsWith("late:1");
        assertThat(tables.effects("alpha")).isEmpty();
        assertThat(deliveries(DeliveryState.DEAD)).hasSize(1);
    }

    @Test
    void aDiscardThatWaitedForAReplayLeavesWhatThatHasTaken() throws Exception {
        script.on("alpha", call -> {
            if (call.delivery().attempt() == 1) {
                throw new PermanentFailure("no");
            }
        });
        producer.fire(new Shipped("a", 1));
        eventually(() -> assertThat(script.alarms()).hasSize(1));
        AtomicReference<Future<?>> discard = new AtomicReference<>();

        producer.inTransaction(() -> {
            deadLetters.replay(FailureFilter.ALL, OPERATOR);
            discard.set(inBackground(() ->
                    assertThat(deadLetters.discard(FailureFilter.ALL, OPERATOR)).isZero()));
            eventually(() -> assertThat(tables.texts("select pid from pg_locks where not granted"))
                    .isNotEmpty());
        });

        discard.get().get();
        eventually(() -> assertThat(tables.effects("alpha")).containsExactly("a:1"));
    }

    @Test
    void aBackfillIsCountedAndFedAcrossAGapOfSeveralSteps() {
        producer.fire(new Placed("a", 1));
        awaitQuiet();
        tables.run("""
                select setval('eventbus.positions', nextval('eventbus.positions') + 120000),
                       setval(sequence, nextval(sequence) + 120000) from pg_get_serial_sequence('eventbus.outbox_events', 'seq') sequence""");
        producer.fire(new Placed("a", 2));
        awaitQuiet();
        Backfills.Request request = Backfills.Request.ofAll("beta");

        assertThat(backfills.preview(request).repeated()).isEqualTo(2);
        Runs.Run run = backfills.start(request, OPERATOR);

        eventually(() -> assertThat(now(run))
                .extracting(Runs.Run::state, Runs.Run::total, Runs.Run::done)
                .containsExactly("completed", 2L, 2L));
        assertThat(tables.effects("beta")).containsExactly("a:1", "a:2", "a:1", "a:2");
    }

    @Test
    void aBackfillStopsAtItsWindowBehindAFailure() {
        fire(500, n -> new Patient("a", n));
        awaitQuiet();
        script.on(
                "patient",
                call -> assertThat(call.is("a", 1) && script.calls("patient").size() == 501)
                        .isFalse());
        Runs.Run run = backfills.start(Backfills.Request.ofAll("patient"), OPERATOR);
        eventually(() -> assertThat(deliveries(DeliveryState.HELD)).hasSize(199));
        // The feeder goes through the runs in turn, so it has looked at the first by the time that it completes this
        // one.
        Runs.Run other = backfills.start(Backfills.Request.ofAll("beta"), OPERATOR);
        eventually(() -> assertThat(now(other).state()).isEqualTo("completed"));

        assertThat(now(run))
                .extracting(Runs.Run::state, Runs.Run::done, Runs.Run::troubled)
                .containsExactly("running", 200L, 200L);
        deadLetters.retryFailing(FailureFilter.ofEvent(storedEvents().get(0), null), OPERATOR);
        eventually(() -> assertThat(tables.effects("patient")).hasSize(1000));
    }

    @Test
    void aSecondReplayTakesOnlyWhatTheFirstHasNotQueuedAndIsNotGivenItsRestWhenThatStops() {
        script.on("alpha", call -> {
            throw new PermanentFailure(call.event().n() % 2 == 0 ? "even" : "odd");
        });
        fire(500, n -> new Shipped("k" + n, n));
        awaitQuiet();
        CountDownLatch stopped = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(stopped));
        String cause = deadLetters.summary(FailureFilter.ALL, 1).groups().get(0).cause();

        assertThat(deadLetters.replay(new FailureFilter(null, null, null, null, cause, null, null, null), OPERATOR))
                .isEqualTo(250);
        Runs.Run first = runs.running().get(0);
        assertThat(deadLetters.replay(FailureFilter.ALL, OPERATOR)).isEqualTo(250);
        assertThat(deadLetters.discard(FailureFilter.ALL, OPERATOR)).isZero();
        eventually(() -> assertThat(now(first).underway()).isEqualTo(200));
        runs.cancel(first, OPERATOR);
        stopped.countDown();

        eventually(() -> assertThat(runs.running()).isEmpty());
        awaitQuiet();
        assertThat(tables.effects("alpha")).hasSize(450);
        assertThat(deliveries(DeliveryState.DEAD))
                .hasSize(50)
                .allMatch(letter -> letter.cause().equals(cause) && !letter.queued());
    }

    @Test
    void lagCountsFromAReplayOrAReleaseAndNotFromTheEvent() {
        script.on("alpha", call -> {
            throw new PermanentFailure("no");
        });
        producer.fire(
                new Shipped("replayed", 1),
                new Shipped("replayed", 2),
                new Shipped("discarded", 1),
                new Shipped("discarded", 2));
        awaitQuiet();
        tables.run(
                "update eventbus.outbox_deliveries set since = since - interval '3 days', changed_at = changed_at - interval '3 days'");
        Semaphore turns = new Semaphore(0);
        script.on("alpha", call -> turns.acquire());
        Instant began = Instant.now().minus(Duration.ofHours(1));

        deadLetters.replay(FailureFilter.ofEvent(storedEvents().get(0), null), OPERATOR);
        deadLetters.discard(FailureFilter.ALL, OPERATOR);

        for (int done = 0; done < 3; done++) {
            int effects = done;
            eventually(() -> assertThat(tables.effects("alpha")).hasSize(effects));
            assertThat(workloads.now().total().oldestPendingAt()).isAfter(began);
            turns.release();
        }
        awaitQuiet();
    }

    @Test
    void aCancelledBackfillHandsOverNoMore() {
        fire(500, n -> new Shipped("a", n));
        awaitQuiet();
        CountDownLatch cancelled = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(cancelled));
        Runs.Run run =
                backfills.start(new Backfills.Request("alpha", "test.shipped", null, null, null, null), OPERATOR);
        eventually(() -> assertThat(deliveries(DeliveryState.PENDING)).hasSize(200));

        runs.cancel(run, OPERATOR);
        cancelled.countDown();

        awaitQuiet();
        assertThat(now(run)).extracting(Runs.Run::state, Runs.Run::done).containsExactly("cancelled", 200L);
        assertThat(tables.effects("alpha")).hasSize(700);
    }

    @Test
    void scheduledJobsAreListedByDueTimeAPageAtATime() {
        Instant soon = Instant.now().plus(Duration.ofDays(1));
        producer.inTransaction(() -> Stream.of(2, 0, 1, 0)
                .forEach(hours ->
                        bus.enqueue(new TestEvents.Errand("in " + hours, 1), soon.plus(Duration.ofHours(hours)))));

        Page<Jobs.Scheduled> first = jobs.scheduled(null, new Window(1, null, false));

        assertThat(first.items()).extracting(Jobs.Scheduled::key).containsExactly("in 0");
        assertThat(jobs.scheduled(null, new Window(10, first.next(), false)).items())
                .extracting(Jobs.Scheduled::key)
                .containsExactly("in 0", "in 1", "in 2");
    }

    @Test
    void aHandlerGetsNoPersonalDataThatWasErasedAfterItsLaneHadReadIt() {
        CountDownLatch erased = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(erased));
        producer.fire(
                new Shipped("first", 1),
                new TestEvents.Rich("a", 1, BigDecimal.ONE, 1, null, List.of(), Instant.EPOCH, "anna@example.com"));
        eventually(() -> assertThat(script.calls("alpha")).hasSize(1));

        personalEvents.erase("anna@example.com", List.of(), List.of());
        erased.countDown();

        awaitQuiet();
        assertThat(((TestEvents.Rich) script.calls("alpha").get(1).event()).text())
                .isEqualTo(Personal.ERASED);
    }

    @Test
    void heldDeliveriesDrainBesideALongTransactionWithoutEachReadingAllBeforeIt() throws Exception {
        String indexReads = "select sum(idx_tup_read) from pg_stat_user_indexes where relname = 'outbox_deliveries'";
        script.on("alpha", call -> {
            if (call.is("a", 1) && call.delivery().attempt() == 1) {
                throw new PermanentFailure("no");
            }
        });
        fire(1000, n -> new Shipped("a", n));
        awaitQuiet();
        try (Connection old = Services.connect("SANDBOX", Stack.SETTINGS);
                Statement sql = old.createStatement()) {
            sql.execute("begin; select pg_current_xact_id()");
            long before = reportedByAll(indexReads);

            deadLetters.replay(FailureFilter.ALL, OPERATOR);
            eventually(() -> assertThat(tables.effects("alpha")).hasSize(1000));

            assertThat(reportedByAll(indexReads) - before).isBetween(1000L, 100_000L);
        }
    }

    /** A backend reports what it has done as it ends. */
    private static long reportedByAll(String statistic) {
        List<String> idle = Stack.sql(
                "SANDBOX", "select pid from pg_stat_activity where usename = current_user and query = 'COMMIT'");
        Stack.POOLS.get("SANDBOX").flush(io.agroal.api.AgroalDataSource.FlushMode.GRACEFUL);
        eventually(() -> assertThat(Stack.sql("SANDBOX", "select pid from pg_stat_activity"))
                .doesNotContainAnyElementsOf(idle));
        return Long.parseLong(Stack.sql("SANDBOX", statistic).get(0));
    }
}
