package no.hendelse.bus.rabbitmq;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.bridge.BrokerUrl;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Transport;
import org.jspecify.annotations.Nullable;

/** A queue's one consumer. It gives messages back only by closing, since a nack would reorder them. */
final class RabbitReceiver implements Transport.Receiver {
    private static final int PREFETCH = 64;

    /** The broker adds these to a message that comes again, which is still the same message. */
    private static final Set<String> REDELIVERY = Set.of("x-delivery-count", "x-acquired-count");

    private final BrokerUrl url;
    private final String queue;

    /** For questions, on a connection that no {@link ByteLimit} stops. */
    private final Channel asking;

    private final ByteLimit limit = new ByteLimit();
    private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
    private @Nullable Connection consuming;
    private @Nullable Channel channel;
    private volatile boolean cancelled;
    private long lastReceived;
    private long bytesReceived;

    RabbitReceiver(BrokerUrl url, Connection connection, String queue) throws IOException {
        this.url = url;
        this.queue = queue;
        asking = connection.createChannel();
        asking.queueDeclarePassive(queue);
    }

    private Channel subscribe() throws Exception {
        // A frozen node's consumer keeps its messages until its heartbeat lapses, and we would get later ones first.
        if (asking.consumerCount(queue) > 0) {
            throw new IOException("The queue " + queue + " has another consumer, and two would break the order");
        }
        consuming = RabbitTransport.connect(url, limit);
        Channel opened = consuming.createChannel();
        try {
            opened.basicQos(PREFETCH);
            opened.basicConsume(queue, false, (tag, delivery) -> arrived.add(delivery), tag -> cancelled = true);
        } catch (IOException e) {
            RabbitTransport.refuseIfDenied(e);
            throw e;
        }
        return opened;
    }

    @Override
    public List<Incoming> receive(Duration patience) throws Exception {
        if (channel == null) {
            channel = subscribe();
        }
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
        bytesReceived += deliveries.stream()
                .mapToLong(delivery -> delivery.getBody().length)
                .sum();
        return deliveries.stream().map(RabbitReceiver::incoming).toList();
    }

    private static Incoming incoming(Delivery delivery) {
        AMQP.BasicProperties properties = delivery.getProperties();
        Map<String, String> headers = new HashMap<>();
        Optional.ofNullable(properties.getContentType()).ifPresent(type -> headers.put("content-type", type));
        Optional.ofNullable(properties.getMessageId()).ifPresent(id -> headers.put("message-id", id));
        Optional.ofNullable(properties.getType()).ifPresent(type -> headers.put("message-type", type));
        Optional.ofNullable(properties.getContentEncoding())
                .ifPresent(encoding -> headers.put("content-encoding", encoding));
        requireNonNullElse(properties.getHeaders(), Map.<String, Object>of())
                .forEach((name, value) -> headers.put(name, text(value)));
        headers.keySet().removeAll(REDELIVERY);
        Instant time = properties.getTimestamp() == null
                ? null
                : properties.getTimestamp().toInstant();
        return new Incoming(delivery.getEnvelope().getRoutingKey(), null, headers, delivery.getBody(), time);
    }

    private static String text(@Nullable Object value) {
        if (value instanceof LongString text) {
            return Incoming.headerText(text.getBytes());
        }
        if (value instanceof Date time) {
            return time.toInstant().toString();
        }
        return value instanceof byte[] bytes ? Incoming.headerText(bytes) : String.valueOf(value);
    }

    @Override
    public void acknowledge() throws IOException {
        requireNonNull(channel).basicAck(lastReceived, true);
        limit.free(bytesReceived);
        bytesReceived = 0;
    }

    @Override
    public OptionalLong lag() throws IOException {
        return OptionalLong.of(asking.messageCount(queue) + arrived.size());
    }

    @Override
    public void close() {
        limit.lift();
        Optional.ofNullable(consuming).ifPresent(RabbitTransport::end);
        RabbitTransport.end(asking.getConnection());
    }
}
