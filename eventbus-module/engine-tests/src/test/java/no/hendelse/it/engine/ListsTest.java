package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Received;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents.Numbered;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where a handler's list meets throttling, the breaker, masking, erasure and a shutdown. {@code BusContract} has the plain rules. */
class ListsTest extends ClusterTest {
    private static final String STATES =
            "select state || ' ' || attempts from eventbus.outbox_deliveries order by position";

    static final class Mailing {
        @EventTopic(name = "mail.due")
        record Mail(@Key String key, int n, @Personal String to) implements Numbered {}

        @EventTopic(name = "mail.read")
        record Read(@Key String key, int n) implements Numbered {}

        interface Service {
            void send(List<Received<Mail>> mails) throws Exception;
        }

        static volatile Service service;

        @Subscriber(value = "mailer", breaker = 2, retries = "none")
        static class Mailer {
            @Handles(external = true)
            void on(List<Received<Mail>> mails) throws Exception {
                service.send(mails);
            }
        }

        @Subscriber(value = "counter", batch = 10, retries = "none")
        static class Counter extends Builds.Scripted {
            @Handles
            void on(Read event, Envelope envelope, Delivery delivery) throws Exception {
                script.handle("counter", event, envelope, delivery);
            }
        }
    }

    private Node node;

    @BeforeEach
    void startNode() {
        node = node(Mode.POSTGRESQL_ALONE, Mailing.class).start();
    }

    private void fireMails(int count) {
        node.fire(IntStream.range(0, count)
                .mapToObj(n -> new Mailing.Mail("k" + n, n, "person" + n + "@example.com"))
                .toArray(DomainEvent[]::new));
    }

    @Test
    void aListThatIsThrottledOnceComesAgainWholeAndOneThatIsTooLongForTheQuotaComesSingly() {
        List<Integer> sizes = new CopyOnWriteArrayList<>();
        Mailing.service = mails -> {
            sizes.add(mails.size());
            if (mails.size() > 2) {
                throw new Throttled(Duration.ZERO, "too many");
            }
        };

        fireMails(3);

        eventually(() -> assertThat(sql(STATES)).hasSize(3).containsOnly("delivered 1"));
        assertThat(sizes).containsExactly(3, 3, 1, 1, 1);
    }

    @Test
    void aLongThrottleInABatchCostsOnlyItsOwnDeliveryAnAttempt() {
        node.get(Script.class).on("counter", call -> {
            if (call.event().n() == 2) {
                throw new Throttled(Duration.ofHours(2), "come back later");
            }
        });

        node.fire(new Mailing.Read("a", 1), new Mailing.Read("b", 2));

        eventually(() -> assertThat(sql(STATES)).containsExactly("delivered 1", "dead 1"));
    }

    @Test
    void anErrorThatQuotesTheWholeListHasEveryAddressMasked() {
        Mailing.service = mails -> mails.get(0)
                .fail(new PermanentFailure("refused "
                        + mails.stream().map(mail -> mail.event().to()).toList()));

        fireMails(3);

        eventually(() -> assertThat(sql("select error || stack_trace from eventbus.failed_attempts"))
                .singleElement(InstanceOfAssertFactories.STRING)
                .contains("refused")
                .doesNotContain("@example.com"));
    }

    @Test
    void aListThatPartlySucceedsLeavesTheBreakerClosed() {
        Mailing.service = mails -> mails.stream().skip(1).forEach(mail -> mail.fail(new IllegalStateException("No")));

        fireMails(3);

        eventually(() -> assertThat(sql(STATES)).containsExactly("delivered 1", "dead 1", "dead 1"));
        eventually(() -> assertThat(
                        sql(
                                "select 1 from eventbus.subscribers where breaker_opened_at is not null or failed_keys <> '{}'"))
                .isEmpty());
    }

    @Test
    void replayedDeadLettersThatFailAgainLeaveTheBreakerClosed() {
        Mailing.service = mails -> mails.forEach(mail -> mail.fail(new PermanentFailure("No")));
        fireMails(3);
        eventually(() -> assertThat(sql(STATES)).hasSize(3).containsOnly("dead 1"));
        Mailing.service = mails -> mails.forEach(mail -> mail.fail(new IllegalStateException("Still no")));

        Environment.SANDBOX.run(
                () -> node.get(FailedDeliveries.class).replay(FailureFilter.ALL, new Operator("tester", null)));

        eventually(() -> assertThat(sql(STATES)).containsOnly("dead 2"));
        assertThat(sql("select 1 from eventbus.subscribers where breaker_opened_at is not null"))
                .isEmpty();
    }

    @Test
    void aListHandlerErasesAPersonOfItsOwnListWithoutWaitingForItself() {
        Mailing.service = mails -> {
            PersonalEvents events = node.get(PersonalEvents.class);
            events.erase("person1@example.com", List.of(), List.of());
            events.awaitRunningHandlers();
        };

        fireMails(3);

        await().atMost(Duration.ofSeconds(10))
                .untilAsserted(() -> assertThat(sql(STATES)).hasSize(3).containsOnly("delivered 1"));
        assertThat(sql("select payload from eventbus.outbox_events")).noneMatch(payload -> payload.contains("person1"));
    }

    @Test
    void eventsThatAHandlerFailsDuringAShutdownUseNoAttempt() throws InterruptedException {
        CountDownLatch called = new CountDownLatch(1);
        CountDownLatch stopping = new CountDownLatch(1);
        Mailing.service = mails -> {
            called.countDown();
            stopping.await();
            mails.forEach(mail -> mail.fail(new IllegalStateException("The client is closed")));
        };
        fireMails(2);
        called.await();

        Thread stopper = new Thread(node::close);
        stopper.start();
        eventually(() -> assertThat(stopper.getState()).isEqualTo(Thread.State.TIMED_WAITING));
        stopping.countDown();
        stopper.join();

        assertThat(sql(STATES)).containsExactly("pending 0", "pending 0");
    }
}
