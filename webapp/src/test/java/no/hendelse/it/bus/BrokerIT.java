package no.hendelse.it.bus;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.inject.Inject;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.internal.broker.ArtemisBroker;
import no.hendelse.bus.internal.broker.Broker;
import no.hendelse.bus.internal.broker.Message;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Installation;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.support.Setting;
import no.hendelse.it.bus.fixture.BusTest;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.TestEvents.Patient;
import no.hendelse.it.bus.fixture.TestEvents.Placed;
import no.hendelse.it.bus.fixture.TestEvents.Shipped;
import no.hendelse.it.support.BusArchive;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSContext;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQSession;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The relay, Artemis and the sweep at work, and what the tables make of a broker that repeats or loses messages. */
public class BrokerIT extends BusTest {
    @Inject
    Databases databases;

    @Inject
    EventBus bus;

    @Inject
    Catalog catalog;

    @Deployment
    public static WebArchive war() {
        return BusArchive.withFixture("broker", "");
    }

    private String installation() {
        return Installation.id(databases.current());
    }

    private static ActiveMQConnectionFactory artemis() {
        return new ActiveMQConnectionFactory(
                Setting.named("broker.url").require(),
                Setting.named("broker.user").require(),
                Setting.named("broker.password").require());
    }

    private interface Question<T> {
        T ask(ClientSession session) throws Exception;
    }

    private static <T> T askArtemis(Question<T> question) throws Exception {
        try (ActiveMQConnectionFactory factory = artemis();
                JMSContext context = factory.createContext()) {
            return question.ask(((ActiveMQSession) ((ActiveMQJMSContext) context).getSession()).getCoreSession());
        }
    }

    private ClientSession.QueueQuery subscription(String subscriber) throws Exception {
        return askArtemis(session ->
                session.queueQuery(SimpleString.of("hendelse-sandbox-" + installation() + "-" + subscriber)));
    }

    private List<String> queues() throws Exception {
        return askArtemis(
                session -> session
                        .addressQuery(SimpleString.of("hendelse.sandbox." + installation() + ".topic.#"))
                        .getQueueNames()
                        .stream()
                        .map(SimpleString::toString)
                        .toList());
    }

    @Test
    public void anEventGoesToItsJmsTopicAsIdsWithoutItsPayload() throws Exception {
        try (ActiveMQConnectionFactory factory = artemis();
                JMSContext context = factory.createContext();
                JMSConsumer listener = context.createConsumer(
                        context.createTopic("hendelse.sandbox." + installation() + ".topic.test.placed"))) {
            producer.fire(new Placed("private", 1));

            jakarta.jms.Message message = listener.receive(PATIENCE.toMillis());

            assertThat(message.getStringProperty("eventId"))
                    .isEqualTo(storedEvents().get(0));
            assertThat(message.getStringProperty("recipients")).contains(",alpha,", ",beta,");
            assertThat(((ActiveMQMessage) message).getCoreMessage().getBodySize())
                    .isZero();
            assertThat(message.toString()).doesNotContain("private");
        }
        awaitQuiet();
    }

    @Test
    public void aSubscribersWorkersShareOneDurableSubscription() {
        eventually(() -> {
            ClientSession.QueueQuery queue = subscription("parallel");
            assertThat(queue.isDurable()).isTrue();
            assertThat(queue.getConsumerCount()).isEqualTo(4);
            assertThat(queue.getAddress().toString()).isEqualTo("hendelse.sandbox." + installation() + ".topic.#");
        });
    }

    @Test
    public void aRetryWaitsInTheBroker() throws Exception {
        long before = subscription("patient").getMessageCount();
        script.on("patient", call -> assertThat(call.is("a", 1)).isFalse());
        producer.fire(new Patient("a", 1));
        eventually(() -> assertThat(tables.texts("select state from eventbus.outbox_deliveries where not unsent"))
                .containsExactly("failing"));
        producer.fire(new Patient("b", 1));
        eventually(() -> assertThat(tables.effects("patient")).containsExactly("b:1"));

        eventually(() -> assertThat(subscription("patient").getMessageCount()).isEqualTo(before + 1));
        assertThat(script.calls("patient")).hasSize(2);
        assertThat(deliveries(DeliveryState.FAILING).get(0).nextAttemptAt())
                .isBetween(
                        Instant.now().plus(Duration.ofMinutes(55)),
                        Instant.now().plus(Duration.ofHours(1)));
    }

    @Test
    public void aTemporarySubscriptionLeavesNoQueueOrDeliveryBehind() throws Exception {
        eventually(() -> assertThat(catalog.subscribers())
                .allSatisfy(declared ->
                        assertThat(subscription(declared.name()).isExists()).isTrue()));
        List<String> before = queues();
        Subscription subscription = bus.subscribe(
                Placed.class, (event, envelope) -> assertThat(event.n()).isEqualTo(1));
        producer.fire(new Placed("a", 1), new Placed("a", 2), new Placed("a", 3));
        awaitQuiet();
        assertThat(deliveriesTo(subscription.id()))
                .extracting(DeliveryStatus::state)
                .containsExactly(DeliveryState.DELIVERED, DeliveryState.DEAD, DeliveryState.HELD);
        assertThat(queues()).hasSize(before.size() + 1);

        subscription.close();

        assertThat(temporaryRows()).isEmpty();
        eventually(() -> assertThat(queues()).containsExactlyInAnyOrderElementsOf(before));
    }

    @Test
    public void theSweepRemovesTheTemporarySubscriptionOfANodeThatDied() throws Exception {
        List<String> before = queues();
        tables.run("""
                insert into eventbus.subscribers values ('temporary.dead-node', false, false, now());
                insert into eventbus.subscriptions values ('test.placed', 'temporary.dead-node', 1, now())""");
        producer.fire(new Placed("a", 1));
        eventually(() -> assertThat(tables.effects("alpha")).hasSize(1));
        assertThat(temporaryRows()).hasSize(3);

        tables.run(
                "update eventbus.subscribers set seen_at = now() - interval '31 seconds' where name like 'temporary.%'");

        eventually(() -> assertThat(temporaryRows()).isEmpty());
        assertThat(queues()).noneMatch(queue -> queue.contains("temporary")).containsAll(before);
    }

    private List<String> temporaryRows() {
        return tables.texts("""
                select * from (select name from eventbus.subscribers union all select subscriber from eventbus.subscriptions
                               union all select subscriber from eventbus.outbox_deliveries) names
                where name like 'temporary.%'""");
    }

    @Test
    public void theTimerRelaysAnEventThatNoCommitAnnounced() {
        tables.run("""
                insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload)
                values ('evt_sandbox_other_node', 'test.placed', 1, 'a', 'c', '{"key": "a", "n": 1}')""");

        eventually(() -> assertThat(tables.effects("alpha")).containsExactly("a:1"));
    }

    @Test
    public void aMessageThatComesTwiceHasOneEffectInEachSubscriber() {
        producer.fire(new Placed("a", 1));
        awaitQuiet();
        long position = Long.parseLong(
                tables.texts("select position from eventbus.outbox_events").get(0));
        List<Message> repeats = IntStream.of(0, 0, 1)
                .mapToObj(generation -> new Message(
                        Message.Kind.DELIVERY,
                        storedEvents().get(0),
                        "test.placed",
                        position,
                        generation,
                        List.of("alpha", "beta"),
                        "all",
                        Duration.ZERO,
                        Instant.now(),
                        false))
                .toList();

        try (Broker broker = new ArtemisBroker(Environment.SANDBOX, installation())) {
            broker.send(repeats);
        }
        producer.fire(new Placed("behind them", 1));

        awaitQuiet();
        assertThat(Stream.of("alpha", "beta"))
                .allSatisfy(who -> assertThat(tables.effects(who)).containsExactly("a:1", "behind them:1"));
    }

    @Test
    public void eventsThatTheBrokerTookAreSentAgainWithTheNextOnesAndAllTakeEffectOnce() {
        CountDownLatch resent = new CountDownLatch(1);
        script.on("alpha", call -> waitFor(resent));
        producer.fire(new Shipped("blocker", 1), new Shipped("a", 1), new Shipped("a", 2), new Shipped("a", 3));
        eventually(() -> assertThat(script.calls("alpha")).hasSize(1));

        producer.inTransaction(() -> {
            // As if the relay had died without knowing that its send went through.
            tables.run("update eventbus.outbox_deliveries set unsent = true where ordering_key = 'a'");
            producer.fire(new Shipped("a", 4), new Shipped("a", 5));
        });
        eventually(() -> assertThat(subscription("alpha").getMessageCount()).isGreaterThanOrEqualTo(9));
        resent.countDown();

        awaitQuiet();
        assertThat(tables.effects("alpha")).containsExactly("blocker:1", "a:1", "a:2", "a:3", "a:4", "a:5");
    }

    @Test
    public void aMessageFromBeforeARestoreDoesNotPickTheHandlerOfTheEventThatHasItsPositionNow() {
        long position = Long.parseLong(tables.texts("""
                with event as (
                    insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, position)
                    values ('evt_sandbox_new', 'test.shipped', 1, 'a', 'c', '{"key": "a", "n": 1}', nextval('eventbus.positions'))
                    returning *)
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at)
                select position, 'alpha', seq, topic, key, now() from event returning position""").get(0));

        try (Broker broker = new ArtemisBroker(Environment.SANDBOX, installation())) {
            broker.send(List.of(new Message(
                    Message.Kind.DELIVERY,
                    "evt_sandbox_old",
                    "test.placed",
                    position,
                    0,
                    List.of("alpha"),
                    "all",
                    Duration.ZERO,
                    Instant.EPOCH,
                    false)));
        }

        awaitQuiet();
        assertThat(script.calls("alpha")).extracting(Script.Call::event).containsExactly(new Shipped("a", 1));
    }

    @Test
    public void theSweepDeliversWhatWasRelayedButNeverSent() {
        tables.run("""
                with events as (
                    insert into eventbus.outbox_events (id, topic, version, key, correlation_id, payload, position)
                    select 'evt_sandbox_lost' || n, 'test.shipped', 1, 'a', 'c', json_build_object('key', 'a', 'n', n),
                           nextval('eventbus.positions')
                    from generate_series(1, 1200) n
                    returning *)
                insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at)
                select position, 'alpha', seq, topic, key, now() from events""");

        eventually(() -> assertThat(tables.effects("alpha")).isEqualTo(numbered("a", 1200)));
    }

    @Test
    public void theSweepFreesAHeldDeliveryWhoseBlockerIsGone() {
        script.on("patient", call -> assertThat(call.is("a", 1)).isFalse());
        producer.fire(new Patient("a", 1), new Patient("a", 2));
        eventually(() -> assertThat(deliveries(DeliveryState.HELD)).hasSize(1));

        tables.run("delete from eventbus.outbox_deliveries where state = 'failing'");

        eventually(() -> assertThat(tables.effects("patient")).containsExactly("a:2"));
    }

    @Test
    public void aBacklogIsProbedButNotSentAgain() throws Exception {
        CountDownLatch unstuck = new CountDownLatch(1);
        script.on("beta", call -> waitFor(unstuck));
        eventually(() -> assertThat(subscription("beta").getMessageCount()).isZero());
        try (ActiveMQConnectionFactory factory = artemis();
                JMSContext context = factory.createContext();
                JMSConsumer listener = context.createConsumer(
                        context.createTopic("hendelse.sandbox." + installation() + ".topic.test.placed"),
                        "recipients = ',beta,'")) {
            IntStream.rangeClosed(1, 20).forEach(n -> producer.fire(new Placed("k" + n, n)));

            assertThat(listener.receive(PATIENCE.toMillis()).getStringProperty("kind"))
                    .isEqualTo("PROBE");
            unstuck.countDown();
            awaitQuiet();
            eventually(() -> assertThat(subscription("beta").getMessageCount()).isZero());

            assertThat(Stream.generate(listener::receiveNoWait).takeWhile(Objects::nonNull))
                    .allSatisfy(message ->
                            assertThat(message.getStringProperty("kind")).isEqualTo("PROBE"));
        } finally {
            unstuck.countDown();
        }
    }
}
