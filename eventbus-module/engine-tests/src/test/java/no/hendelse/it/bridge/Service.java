package no.hendelse.it.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Subscriber;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Mode;
import no.hendelse.it.engine.Node;
import no.hendelse.it.engine.Stack;

/** What a {@link Peer} runs: a sender or a receiver, in a JVM and on a database of its own. Each broker has a topic. */
public final class Service {
    static final int KEYS = 50;

    private static final int IN_TRANSACTION = 10;
    private static final Map<String, BiFunction<String, Integer, Step>> STEPS = Map.of(
            "kafka",
            OverKafka::new,
            "artemis",
            OverJms::new,
            "amqp",
            OverRabbit::new,
            "nats",
            OverNats::new,
            "redis",
            OverRedis::new);

    private Service() {}

    interface Step extends DomainEvent {
        String key();

        int n();
    }

    @EventTopic(name = "kafka", external = true)
    record OverKafka(@Key String key, int n) implements Step {}

    @EventTopic(name = "artemis", external = true)
    record OverJms(@Key String key, int n) implements Step {}

    @EventTopic(name = "amqp", external = true)
    record OverRabbit(@Key String key, int n) implements Step {}

    @EventTopic(name = "nats", external = true)
    record OverNats(@Key String key, int n) implements Step {}

    @EventTopic(name = "redis", external = true)
    record OverRedis(@Key String key, int n) implements Step {}

    @Subscriber(value = "receiver", batch = 100)
    static class Receiver {
        @Inject
        Tables tables;

        @Handles
        void on(Step step, Envelope envelope) {
            tables.effect(envelope.topic(), step.key(), step.n());
        }
    }

    /** The arguments are the brokers that it sends to. Each line of input is a number of events to have sent to each. */
    public static void main(String[] brokers) throws Exception {
        Class<?>[] beans = Stream.of(Service.class.getDeclaredClasses())
                .filter(type -> brokers.length == 0 || type != Receiver.class)
                .toArray(Class<?>[]::new);
        Stack.leaveOutSandbox();
        Node node = new Node(Mode.POSTGRESQL_ALONE, beans).start();
        Future<?> unused =
                Executors.newSingleThreadScheduledExecutor().scheduleWithFixedDelay(node::tick, 5, 5, TimeUnit.SECONDS);
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(total -> send(node, brokers, Integer.parseInt(total)));
        Runtime.getRuntime().halt(0);
    }

    /** A business row in each transaction says how far it has come, so it goes on from there after a crash. */
    private static void send(Node node, String[] brokers, int total) {
        Tables tables = node.get(Tables.class);
        Producer producer = node.get(Producer.class);
        int sent = Integer.parseInt(
                tables.texts("select coalesce(max(n), 0) from effects").get(0));
        IntStream.iterate(sent, from -> from < total, from -> from + IN_TRANSACTION)
                .forEach(from -> producer.inTransaction(() -> {
                    tables.effect("sent", "", from + IN_TRANSACTION);
                    producer.fire(IntStream.range(from, from + IN_TRANSACTION)
                            .boxed()
                            .flatMap(n -> Stream.of(brokers)
                                    .map(broker -> STEPS.get(broker).apply("k" + n % KEYS, n)))
                            .toArray(DomainEvent[]::new));
                }));
    }
}
