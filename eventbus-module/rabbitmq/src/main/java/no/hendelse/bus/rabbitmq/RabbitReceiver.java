package no.hendelse.bus.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;

/** A queue's one consumer. It gives messages back only by closing, since a nack would reorder them. */
final class RabbitReceiver implements Transport.Receiver {
    /** RabbitMQ cannot limit it in bytes. */
    private static final int PREFETCH = 64;

    private final Connection connection;
    private final Channel channel;
    private final String queue;
    private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
    private volatile boolean cancelled;
    private long lastReceived;

    RabbitReceiver(Connection connection, String queue) throws IOException {
        this.connection = connection;
        this.queue = queue;
        channel = connection.createChannel();
        // A frozen node's consumer keeps its messages until its heartbeat lapses, and we would get later ones first.
        if (channel.queueDeclarePassive(queue).getConsumerCount() > 0) {
            throw new IOException("The queue " + queue + " has another consumer, and two would break the order");
        }
        channel.basicQos(PREFETCH);
        channel.basicConsume(queue, false, (tag, delivery) -> arrived.add(delivery), tag -> cancelled = true);
    }

    @Override
    public List<Incoming> receive(Duration patience) throws IOException, InterruptedException {
        if (cancelled || !channel.isOpen()) {
            throw new IOException("RabbitMQ has ended the subscription to " + queue, channel.getCloseReason());
        }
        Delivery first = arrived.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (first == null) {
            return List.of();
        }
        List<Delivery> deliveries = new ArrayList<>(List.of(first));
        arrived.drainTo(deliveries);
        lastReceived = deliveries.get(deliveries.size() - 1).getEnvelope().getDeliveryTag();
        return deliveries.stream().map(RabbitReceiver::incoming).toList();
    }

    private static Incoming incoming(Delivery delivery) {
        AMQP.BasicProperties properties = delivery.getProperties();
        Map<String, String> headers = new HashMap<>();
        Optional.ofNullable(properties.getContentType()).ifPresent(type -> headers.put("content-type", type));
        Optional.ofNullable(properties.getMessageId()).ifPresent(id -> headers.put("message-id", id));
        Optional.ofNullable(properties.getType()).ifPresent(type -> headers.put("message-type", type));
        requireNonNullElse(properties.getHeaders(), Map.<String, Object>of())
                .forEach((name, value) -> headers.put(
                        name, value instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(value)));
        // The broker adds it to a message that comes again, which is still the same message.
        headers.remove("x-delivery-count");
        Instant time = properties.getTimestamp() == null
                ? null
                : properties.getTimestamp().toInstant();
        return new Incoming(delivery.getEnvelope().getRoutingKey(), null, headers, delivery.getBody(), time);
    }

    @Override
    public void acknowledge() throws IOException {
        channel.basicAck(lastReceived, true);
    }

    @Override
    public OptionalLong lag() throws IOException {
        return OptionalLong.of(channel.messageCount(queue) + arrived.size());
    }

    @Override
    public void close() {
        RabbitTransport.end(connection);
    }
}
