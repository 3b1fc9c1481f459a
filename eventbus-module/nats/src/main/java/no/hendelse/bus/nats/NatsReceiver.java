package no.hendelse.bus.nats;

import static java.util.Objects.requireNonNullElse;

import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.JetStreamSubscription;
import io.nats.client.Message;
import io.nats.client.PullSubscribeOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.ConsumerInfo;
import io.nats.client.api.MessageInfo;
import io.nats.client.impl.Headers;
import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream through a durable consumer. JetStream sends what an earlier reader never acknowledged only after a while,
 * behind later messages. So this follows the stream's own numbers, and fetches those that it has missed from the stream.
 */
final class NatsReceiver implements Transport.Receiver {
    private static final int MOST = 64;

    private final NatsConnection connection;
    private final JetStreamManagement management;
    private final String stream;
    private final String subjects;
    private final JetStreamSubscription subscription;
    private final Deque<Message> pulled = new ArrayDeque<>();
    private final List<Message> unacknowledged = new ArrayList<>();
    /** All before this number in the stream have been returned. */
    private long next;

    NatsReceiver(NatsConnection connection, String stream, String durable) throws IOException, JetStreamApiException {
        this.connection = connection;
        this.management = connection.management();
        this.stream = stream;
        ConsumerInfo consumer = consumer(durable);
        this.subjects = requireNonNullElse(consumer.getConsumerConfiguration().getFilterSubject(), ">");
        this.next = consumer.getAckFloor().getStreamSequence() + 1;
        this.subscription = connection.streams().subscribe(null, PullSubscribeOptions.fastBind(stream, durable));
    }

    private ConsumerInfo consumer(String durable) throws IOException, JetStreamApiException {
        if (!management.getStreamNames().contains(stream)) {
            throw new Refusal("NATS has no stream " + stream);
        }
        if (management.getConsumerNames(stream).contains(durable)) {
            return management.getConsumerInfo(stream, durable);
        }
        return management.addOrUpdateConsumer(
                stream,
                ConsumerConfiguration.builder()
                        .durable(durable)
                        .ackPolicy(AckPolicy.Explicit)
                        .ackWait(Duration.ofSeconds(10))
                        .build());
    }

    @Override
    public List<Incoming> receive(Duration patience) throws IOException, JetStreamApiException {
        if (pulled.isEmpty()) {
            // A fetch of many would wait for all of them.
            pulled.addAll(subscription.fetch(1, patience));
            long more = pulled.isEmpty() ? 0 : pulled.getFirst().metaData().pendingCount();
            pulled.addAll(more == 0 ? List.of() : subscription.fetch((int) Math.min(more, MOST - 1), patience));
        }
        List<Incoming> messages = new ArrayList<>();
        while (!pulled.isEmpty() && messages.size() < MOST) {
            long number = pulled.getFirst().metaData().streamSequence();
            MessageInfo missed = number > next ? missedBefore(number).orElse(null) : null;
            if (missed != null) {
                messages.add(incoming(
                        missed.getSeq(), missed.getSubject(), missed.getHeaders(), missed.getData(), missed.getTime()));
                next = missed.getSeq() + 1;
                continue;
            }
            Message message = pulled.removeFirst();
            unacknowledged.add(message);
            if (number >= next) {
                messages.add(incoming(
                        number,
                        message.getSubject(),
                        message.getHeaders(),
                        message.getData(),
                        message.metaData().timestamp()));
                next = number + 1;
            }
        }
        if (messages.isEmpty()) {
            // They have come again, and were stored when they were missed.
            acknowledge();
        }
        return messages;
    }

    /** Finding none at all is a failure, since that says only that a replica lags. */
    private Optional<MessageInfo> missedBefore(long number) throws IOException, JetStreamApiException {
        return Optional.of(management.getNextMessage(stream, next, subjects)).filter(found -> found.getSeq() < number);
    }

    private static Incoming incoming(
            long number,
            @Nullable String subject,
            @Nullable Headers given,
            byte @Nullable [] body,
            @Nullable ZonedDateTime stored) {
        Map<String, String> headers = new HashMap<>();
        if (given != null) {
            given.forEach((name, values) -> headers.put(name, String.join(",", values)));
        }
        headers.put("nats-sequence", String.valueOf(number));
        return new Incoming(
                requireNonNullElse(subject, ""),
                null,
                headers,
                body == null ? new byte[0] : body,
                stored == null ? null : stored.toInstant());
    }

    @Override
    public void acknowledge() {
        unacknowledged.forEach(Message::ack);
        unacknowledged.clear();
    }

    @Override
    public OptionalLong lag() throws IOException, JetStreamApiException {
        ConsumerInfo consumer = subscription.getConsumerInfo();
        return OptionalLong.of(consumer.getNumPending() + consumer.getNumAckPending());
    }

    @Override
    public void close() throws InterruptedException {
        connection.close();
    }
}
