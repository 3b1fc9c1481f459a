package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.Jobs;
import no.hendelse.bus.internal.admin.TopicStatus;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.internal.upkeep.Schedules;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Chore;
import no.hendelse.it.bus.fixture.TestEvents.NewYear;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import org.junit.jupiter.api.Test;

/** What depends on real time or on workers that run at once. The rest of jobs is in the contract. */
class JobsTest extends EngineTest {
    @Inject
    EventBus bus;

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    Jobs jobs;

    private TopicStatus chores() {
        return topics.all().stream()
                .filter(topic -> topic.topic().equals("test.chore"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aJobForLaterCountsAsScheduledAndRunsNoSoonerThanItsTime() {
        Instant due = Instant.now().plusSeconds(2);
        List<Instant> ran = new CopyOnWriteArrayList<>();
        script.on("chores", call -> ran.add(Instant.now()));
        producer.inTransaction(() -> {
            bus.enqueue(new Chore("a", 3), due.plus(Duration.ofDays(1)));
            bus.enqueue(new Chore("a", 2), due.plusMillis(1));
            bus.enqueue(new Chore("a", 1), due);
        });

        tickUntil(() -> assertThat(tables.effects("chores")).containsExactly("a:1", "a:2"));
        assertThat(ran).allMatch(time -> !time.isBefore(due));
        awaitQuiet();
        assertThat(chores())
                .extracting(
                        topic -> topic.counts().scheduled(),
                        topic -> topic.counts().pending())
                .containsExactly(1L, 0L);
    }

    @Test
    void jobsRunOnTwoWorkersAndOnlyAWaitingOneCanBeCancelled() {
        CountDownLatch mayFinish = new CountDownLatch(1);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        script.on("chores", call -> {
            most.accumulateAndGet(running.incrementAndGet(), Math::max);
            waitFor(mayFinish);
            running.decrementAndGet();
        });
        List<String> ids = new ArrayList<>();
        try {
            producer.inTransaction(() ->
                    IntStream.rangeClosed(1, 6).forEach(n -> ids.add(bus.enqueue(new Chore(null, n)))));
            eventually(() -> assertThat(running).hasValue(2));

            assertThat(ids.stream().map(bus::cancel).limit(3)).containsExactly(false, false, true);
        } finally {
            mayFinish.countDown();
        }

        awaitQuiet();
        assertThat(most).hasValue(2);
        assertThat(tables.effects("chores")).containsExactlyInAnyOrder(":1", ":2", ":4", ":5", ":6");
    }

    @Test
    void cancellingDoesNotWaitForAJobThatRunsInATransaction() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch mayFinish = new CountDownLatch(1);
        script.on("alpha", call -> {
            started.countDown();
            waitFor(mayFinish);
        });
        producer.fire(new TestEvents.Errand("a", 1));
        waitFor(started);

        assertThat(bus.cancel(storedEvents().get(0))).isFalse();

        mayFinish.countDown();
        awaitQuiet();
        assertThat(deliveriesTo("alpha")).extracting(DeliveryStatus::attempts).containsExactly(1);
    }

    @Test
    void aJobKeepsItsPlaceBehindEventsAndGoesOnlyToTheSubscriberThatHasItNow() {
        tables.run("""
                insert into eventbus.subscribers (name, kind, order_per_topic, seen_at) values ('a-former-home', 'declared', false, now() - interval '1 hour');
                insert into eventbus.subscriptions values ('test.errand', 'a-former-home', 1, now() - interval '1 hour')""");
        try {
            producer.fire(IntStream.rangeClosed(1, 601)
                    .mapToObj(n -> n <= 600 ? new TestEvents.Shipped("a", n) : new TestEvents.Errand("a", n))
                    .toArray(DomainEvent[]::new));

            eventually(() -> assertThat(tables.effects("alpha")).hasSize(601));
            assertThat(tables.effects("alpha")).isEqualTo(numbered("a", 601));
            assertThat(deliveriesTo("a-former-home")).isEmpty();
        } finally {
            tables.run("delete from eventbus.subscribers where name = 'a-former-home'");
        }
    }

    @Test
    void tenTransactionsWithOneUniqueKeyMakeOneJob() throws Exception {
        Set<String> ids = ConcurrentHashMap.newKeySet();
        Instant later = Instant.now().plus(Duration.ofDays(1));
        List<Future<?>> producers = Stream.<Future<?>>generate(() -> inBackground(() ->
                        producer.inTransaction(() -> ids.add(bus.enqueue(new Chore("a", 1), later)))))
                .limit(10)
                .toList();
        for (Future<?> done : producers) {
            done.get();
        }

        assertThat(storedEvents()).hasSize(1).containsExactlyElementsOf(ids);
    }

    @Test
    void aHandlerCanNameWhenToRetryButNotAddAttempts() {
        script.on("patient", call -> {
            throw new RetryLater(call.is("soon", 1) ? Duration.ofMillis(10) : Duration.ofDays(3), "asked to wait");
        });
        producer.fire(new Patient("soon", 1), new Patient("late", 1));

        eventually(() -> assertThat(deliveriesTo("patient"))
                .extracting(DeliveryStatus::state, DeliveryStatus::attempts)
                .containsExactly(tuple(DeliveryState.DEAD, 2), tuple(DeliveryState.FAILING, 1)));
        assertThat(deliveries(DeliveryState.FAILING).get(0).nextAttemptAt())
                .isAfter(Instant.now().plus(Duration.ofHours(71)));
    }

    @Test
    void missedMomentsOfARecurringTopicFireOncePerEnvironmentHoweverManyNodesLook() throws Exception {
        Instant thisYear = LocalDate.now(ZoneOffset.UTC)
                .withDayOfYear(1)
                .atStartOfDay(ZoneOffset.UTC)
                .toInstant();
        Schedules otherNode = new Schedules(databases.current(), catalog.topics(), producer::fire);
        for (Environment environment : Environment.values()) {
            environment.run(
                    () -> tables.run(
                            "update eventbus.schedules set fired_until = now() - interval '3 years' where topic = 'test.new_year'"));
        }

        otherNode.register();
        List<Future<?>> nodes = Stream.<Future<?>>generate(
                        () -> inBackground(() -> otherNode.run(new Loop(Environment.SANDBOX, "scheduler", otherNode))))
                .limit(8)
                .toList();
        for (Future<?> done : nodes) {
            done.get();
        }

        tickUntil(() -> assertThat(script.calls("calendar"))
                .extracting(call -> call.envelope().environment(), Script.Call::event)
                .containsExactlyInAnyOrder(
                        tuple(Environment.LIVE, new NewYear(thisYear)),
                        tuple(Environment.SANDBOX, new NewYear(thisYear))));
        assertThat(storedEvents()).hasSize(1);
        assertThat(jobs.recurring())
                .extracting(Jobs.Recurring::dueAt)
                .containsExactly(thisYear.atZone(ZoneOffset.UTC).plusYears(1).toInstant());
    }
}
