package no.hendelse.bus.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;
import org.jspecify.annotations.Nullable;

/** Sends persistent messages to an exchange. One is stored if it is confirmed and has not been returned. */
final class RabbitPublisher implements Transport.Publisher {
    private static final int PERSISTENT = 2;

    private final Connection connection;
    /** The events' ids, by the channel's number for their messages. */
    private final NavigableMap<Long, String> unconfirmed = new ConcurrentSkipListMap<>();
    /** By the event's id. */
    private final Map<String, Answer> answers = new ConcurrentHashMap<>();

    private @Nullable Channel channel;

    RabbitPublisher(Connection connection) {
        this.connection = connection;
    }

    /** The heartbeats notice a broker that has fallen silent. */
    @Override
    public void check() throws IOException {
        if (!connection.isOpen()) {
            throw new IOException("The connection to RabbitMQ has ended", connection.getCloseReason());
        }
    }

    @Override
    public List<Answer> publish(List<Outgoing> messages) throws IOException, InterruptedException {
        answers.clear();
        if (send(messages).isPresent()) {
            // RabbitMQ refuses an exchange or a routing key by closing the channel, so each gets a try of its own.
            for (List<Outgoing> route : unanswered(messages).stream()
                    .collect(Collectors.groupingBy(this::routeOf))
                    .values()) {
                Optional<String> denial = send(route);
                for (Outgoing message : unanswered(route)) {
                    // A message that is too large closes the channel too, and must not fail those beside it.
                    Optional<String> own =
                            denial.filter(why -> route.size() == 1 || !why.contains("PRECONDITION_FAILED"));
                    (own.isPresent() ? own : send(List.of(message)))
                            .ifPresent(why -> answers.putIfAbsent(idOf(message), Answer.refused(why)));
                }
            }
        }
        return messages.stream()
                .map(message -> requireNonNull(answers.get(idOf(message))))
                .toList();
    }

    private List<Outgoing> unanswered(List<Outgoing> messages) {
        return messages.stream()
                .filter(message -> !answers.containsKey(idOf(message)))
                .toList();
    }

    @Override
    public String routeOf(Outgoing message) {
        return message.destination() + " " + message.event().attribute("type");
    }

    /** Returns the broker's reason if it has closed the channel. */
    private Optional<String> send(List<Outgoing> messages) throws IOException, InterruptedException {
        Channel open = channel();
        try {
            for (Outgoing message : messages) {
                unconfirmed.put(open.getNextPublishSeqNo(), idOf(message));
                AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                        .contentType(CloudEvent.MEDIA_TYPE)
                        .deliveryMode(PERSISTENT)
                        .messageId(idOf(message))
                        .build();
                byte[] body = message.event().structured().getBytes(UTF_8);
                open.basicPublish(message.destination(), message.event().attribute("type"), true, properties, body);
            }
            open.waitForConfirms();
            return Optional.empty();
        } catch (ShutdownSignalException closed) {
            return Optional.of(RabbitTransport.denialIn(closed).orElseThrow(() -> closed));
        }
    }

    private Channel channel() throws IOException {
        if (channel == null || !channel.isOpen()) {
            unconfirmed.clear();
            channel = connection.createChannel();
            channel.confirmSelect();
            // A message that no queue takes is returned, and then confirmed all the same.
            channel.addReturnListener(returned -> answers.put(
                    returned.getProperties().getMessageId(),
                    Answer.refused("RabbitMQ has no queue for the routing key " + returned.getRoutingKey()
                            + " on the exchange " + returned.getExchange())));
            Answer rejected = Answer.blocked("RabbitMQ takes no messages for a queue, as when that is full");
            channel.addConfirmListener(
                    (number, withEarlier) -> confirmed(number, withEarlier, Answer.STORED),
                    (number, withEarlier) -> confirmed(number, withEarlier, rejected));
        }
        return channel;
    }

    private void confirmed(long number, boolean withEarlier, Answer answer) {
        Map<Long, String> these = unconfirmed.subMap(withEarlier ? 0 : number, true, number, true);
        these.values().forEach(id -> answers.putIfAbsent(id, answer));
        these.clear();
    }

    private static String idOf(Outgoing message) {
        return message.event().attribute("id");
    }

    @Override
    public void close() {
        RabbitTransport.end(connection);
    }
}
