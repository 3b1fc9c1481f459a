package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.artemis.ArtemisBroker;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.spi.Broker;
import no.hendelse.bus.spi.Wakeup;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Common.Shared;
import no.hendelse.it.engine.Builds.Usual;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.junit.jupiter.api.Test;

/** Each part of Artemis at its job. No timer ticks, and a queue is paused to show that nothing else does that job. */
class ArtemisTest extends ClusterTest {
    private Node started(Class<?>... builds) {
        return node(Mode.ARTEMIS, builds).start();
    }

    private static String namespace() {
        return "hendelse.sandbox." + sql("select id from eventbus.installation").get(0);
    }

    private static Queue subscription(String subscriber, int nodes) {
        return queue(namespace().replace('.', '-') + "-" + subscriber, nodes);
    }

    /** Once it is empty, and that many nodes listen. */
    private static Queue queue(String name, int nodes) {
        return await().until(
                        () -> Stack.SERVICES.artemis().server().locateQueue(name),
                        queue -> queue != null
                                && queue.getConsumerCount() == nodes
                                && queue.getMessageCount() == queue.getScheduledCount());
    }

    @Test
    void aTopicAndTheSharedDurableSubscriptionWakeAnotherNodeWithNoneOfTheEventsData() throws Exception {
        started(Usual.class);
        started(Usual.class);
        Node producer = started();
        Queue subscription = subscription("worker", 2);
        // The nodes look for work once as they begin to listen.
        producer.fire(new Inside("first", 1));
        eventually(() -> assertThat(effects("worker")).hasSize(1));
        subscription("worker", 2).pause();
        try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(
                        Stack.SETTINGS.require("BROKER_URL"),
                        Stack.SETTINGS.require("BROKER_USER"),
                        Stack.SETTINGS.require("BROKER_PASSWORD"));
                JMSContext context = factory.createContext();
                JMSConsumer topic = context.createConsumer(context.createTopic(namespace() + ".topic.work.inside"))) {
            producer.fire(new Inside("private", 1));

            Message message = topic.receive(30_000);
            assertThat(message.getStringProperty("recipients")).isEqualTo(",worker,");
            assertThat(((ActiveMQMessage) message).getCoreMessage().toString()).doesNotContain("private");
            assertThat(((ActiveMQMessage) message).getCoreMessage().getBodySize())
                    .isZero();
            assertThat(effects("worker")).hasSize(1);
        } finally {
            subscription.resume();
        }

        eventually(() -> assertThat(effects("worker")).hasSize(2));
        assertThat(subscription.isDurable()).isTrue();
    }

    @Test
    void aMessageThatComesTwiceHasOneEffectInEachSubscriber() {
        Node node = started(Usual.class);
        List<Queue> subscriptions = List.of(subscription("worker", 1), subscription("pool", 1));
        node.fire(new Inside("a", 1), new Shared("a", 1));
        eventually(() -> assertThat(sql("select who from effects")).hasSize(2));
        long first = Long.parseLong(
                sql("select min(position) from eventbus.outbox_deliveries").get(0));
        Wakeup again = Wakeup.now("work.inside", first, List.of("worker", "pool"));
        List<Long> before =
                subscriptions.stream().map(Queue::getMessagesAcknowledged).toList();

        try (Broker broker = new ArtemisBroker()) {
            broker.configure();
            try (Broker.Link link = broker.connect(namespace(), heard -> {}, broken -> {})) {
                link.send(List.of(again, again));
            }
        }

        eventually(() -> assertThat(List.of(0, 1))
                .allMatch(i -> subscriptions.get(i).getMessagesAcknowledged() >= before.get(i) + 2));
        node.fire(new Inside("a", 2), new Shared("a", 2));
        eventually(() -> assertThat(List.of(effects("worker"), effects("pool"))).containsOnly(List.of("a:1", "a:2")));
    }

    @Test
    void aDelayedMessageBringsARetryAndTheDlqRaisesTheAlarm() {
        Node node = started(Usual.class);
        Script script = node.get(Script.class);
        Queue subscription = subscription("pool", 1);
        Queue dlq = queue(namespace() + ".dlq", 1);
        script.on("pool", call -> {
            throw new RetryLater(Duration.ofSeconds(1), "not now");
        });
        dlq.pause();
        try {
            node.fire(new Shared("a", 1));

            eventually(() -> assertThat(subscription.getScheduledCount()).isOne());
            eventually(() -> assertThat(dlq.getMessageCount()).isOne());
            assertThat(
                            sql(
                                    "select max(failed_at) - min(failed_at) >= interval '1 second' from eventbus.failed_attempts"))
                    .containsExactly("t");
            assertThat(script.alarms()).isEmpty();
        } finally {
            dlq.resume();
        }

        eventually(() ->
                assertThat(script.alarms()).extracting(DeadLetter::attempts).containsExactly(2));
    }

    @Test
    void withTheBrokerAwayEventsAreDeliveredAtOnceAndRetriesComeOnTheTick() throws Exception {
        Node node = started(Usual.class);
        Supplier<Optional<Boolean>> up = () -> Environment.SANDBOX.call(node.get(Connections.class)::isBrokerUp);
        node.get(Script.class)
                .on(
                        "worker",
                        call -> assertThat(call.is("b", 1) && call.delivery().attempt() == 1)
                                .isFalse());
        subscription("worker", 1);
        Stack.SERVICES.artemis().stop();
        try {
            eventually(() -> assertThat(up.get()).contains(false));
            node.fire(new Inside("b", 1), new Inside("a", 1));
            eventually(() -> assertThat(effects("worker")).startsWith("a:1"));

            eventually(() -> {
                node.tick();
                assertThat(effects("worker")).containsExactly("a:1", "b:1");
            });
        } finally {
            Stack.SERVICES.artemis().start();
        }
        eventually(() -> assertThat(up.get()).contains(true));
        subscription("worker", 1);
    }
}
