package no.hendelse.it.bus;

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
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.relay.Schedules;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.operations.TopicStatus;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents;
import no.hendelse.it.bus.fixture.TestEvents.Chore;
import no.hendelse.it.bus.fixture.TestEvents.NewYear;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import no.hendelse.it.support.BusArchive;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** What depends on real time or on workers that run at once. The rest of jobs is in the contract. */
public class JobsAndSchedulesIT extends BusTest {
    @Inject
    EventBus bus;

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("jobs", "");
    }

    private TopicStatus chores() {
        return topics.all().stream()
                .filter(topic -> topic.topic().equals("test.chore"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    public void aJobForLaterCountsAsScheduledAndRunsNoSoonerThanItsTime() {
        Instant due = Instant.now().plusSeconds(2);
        List<Instant> ran = new CopyOnWriteArrayList<>();
        script.on("chores", call -> ran.add(Instant.now()));
        producer.inTransaction(() -> {
            bus.enqueue(new Chore("a", 3), due.plus(Duration.ofDays(1)));
            bus.enqueue(new Chore("a", 2), due.plusMillis(1));
            bus.enqueue(new Chore("a", 1), due);
        });

        eventually(() -> assertThat(tables.effects("chores")).containsExactly("a:1", "a:2"));
        assertThat(ran).allMatch(time -> !time.isBefore(due));
        assertThat(chores())
                .extracting(
                        topic -> topic.counts().scheduled(),
                        topic -> topic.counts().pending())
                .containsExactly(1L, 0L);
    }

    @Test
    public void jobsRunOnTwoWorkersAndOnlyAWaitingOneCanBeCancelled() {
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
    public void cancellingDoesNotWaitForAJobThatRunsInATransaction() throws InterruptedException {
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
    public void aJobKeepsItsPlaceBehindEventsAndGoesOnlyToTheSubscriberThatHasItNow() {
        tables.run("""
                insert into eventbus.subscribers values ('a-former-home', false, false, now() - interval '1 hour');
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
    public void tenTransactionsWithOneUniqueKeyMakeOneJob() throws Exception {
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
    public void aHandlerCanNameWhenToRetryButNotAddAttempts() {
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
    public void missedMomentsOfARecurringTopicFireOncePerEnvironmentHoweverManyNodesLook() throws Exception {
        Instant thisYear = LocalDate.now(ZoneOffset.UTC)
                .withDayOfYear(1)
                .atStartOfDay(ZoneOffset.UTC)
                .toInstant();
        Schedules otherNode = new Schedules(databases.current(), catalog.topics(), producer::fire);
        for (Environment environment : Environment.values()) {
            environment.run(() -> tables.run(
                    "update eventbus.schedules set due_at = now() - interval '3 years' where topic = 'test.new_year'"));
        }

        otherNode.register();
        List<Future<?>> nodes = Stream.<Future<?>>generate(
                        () -> inBackground(() -> producer.inTransaction(otherNode::fireDue)))
                .limit(8)
                .toList();
        for (Future<?> done : nodes) {
            done.get();
        }

        eventually(() -> assertThat(script.calls("calendar"))
                .extracting(call -> call.envelope().environment(), Script.Call::event)
                .containsExactlyInAnyOrder(
                        tuple(Environment.LIVE, new NewYear(thisYear)),
                        tuple(Environment.SANDBOX, new NewYear(thisYear))));
        assertThat(storedEvents()).hasSize(1);
        assertThat(
                        tables.texts(
                                "select (due_at at time zone 'UTC')::text from eventbus.schedules where topic = 'test.new_year'"))
                .containsExactly((LocalDate.now(ZoneOffset.UTC).getYear() + 1) + "-01-01 00:00:00");
    }
}
