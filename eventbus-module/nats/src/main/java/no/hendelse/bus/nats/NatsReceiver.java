package no.hendelse.bus.nats;

import static java.util.Objects.requireNonNullElse;

import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.Message;
import io.nats.client.Subscription;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.ConsumerInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Refusal;
import no.hendelse.bus.bridge.Transport;
import no.hendelse.bus.support.Json;

/**
 * Reads a stream through a durable consumer. JetStream sends what an earlier reader never acknowledged only after a while,
 * behind later messages. So this follows the stream's own numbers, and takes each message from {@link StoredMessages}.
 */
final class NatsReceiver implements Transport.Receiver {
    private static final int MOST = 64;

    private final NatsConnection connection;
    private final JetStreamManagement management;
    private final StoredMessages stored;
    private final String stream;
    private final ConsumerInfo consumer;

    /** Empty if the consumer takes the whole stream. */
    private final List<String> filters;

    private final Subscription inbox;
    private final Deque<Pulled> pulled = new ArrayDeque<>();
    private final List<Message> unacknowledged = new ArrayList<>();

    /** All before this number in the stream have been returned, or counted as missed. */
    private long next;

    private long missed;
    private long pulls;

    /** A delivery, which has no headers, and the question for the whole message. */
    private record Pulled(Message delivery, Future<Message> whole) {
        long number() {
            return delivery.metaData().streamSequence();
        }
    }

    NatsReceiver(NatsConnection connection, String stream, String durable) throws IOException, JetStreamApiException {
        this.connection = connection;
        this.management = connection.management();
        this.stored = new StoredMessages(connection, stream);
        this.stream = stream;
        this.consumer = consumer(durable);
        ConsumerConfiguration configuration = consumer.getConsumerConfiguration();
        if (configuration.getDeliverSubject() != null) {
            throw new Refusal(
                    "The consumer " + durable + " pushes its messages, and the bridge needs one that it can pull from");
        }
        this.filters = requireNonNullElse(configuration.getFilterSubjects(), List.<String>of()).stream()
                .filter(subject -> !subject.isEmpty() && !subject.equals(">"))
                .toList();
        // From version 2.10, a consumer's floor is 0 until its first acknowledgement, wherever it starts.
        long done = (consumer.getNumAckPending() == 0 ? consumer.getDelivered() : consumer.getAckFloor())
                .getStreamSequence();
        this.next = LongStream.of(done + 1, configuration.getStartSequence(), oldest())
                .max()
                .orElseThrow();
        this.inbox = connection.core().subscribe(connection.core().createInbox() + ".*");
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

    private long oldest() throws IOException, JetStreamApiException {
        return management.getStreamInfo(stream).getStreamState().getFirstSequence();
    }

    /** A purge moves the consumer past what it removes, so only a bookmark shows the gap. A consumer that is made anew has another one. */
    @Override
    public String bookmark() {
        return bookmarkPrefix() + next;
    }

    private String bookmarkPrefix() {
        return stream + " " + consumer.getName() + " "
                + consumer.getCreationTime().toEpochSecond() + " ";
    }

    @Override
    public void resume(String bookmark) {
        if (bookmark.startsWith(bookmarkPrefix())) {
            // A stream that has been restored from a backup gives the numbers past its end to new messages.
            long most = Math.max(next, consumer.getDelivered().getStreamSequence() + 1);
            next = Math.min(
                    most, Long.parseLong(bookmark.substring(bookmarkPrefix().length())));
        }
    }

    @Override
    public List<Incoming> receive(Duration patience) throws IOException, InterruptedException {
        if (pulled.isEmpty()) {
            pull(patience);
        }
        List<Incoming> messages = new ArrayList<>();
        long bytes = 0;
        while (!pulled.isEmpty() && messages.size() < MOST && bytes < MOST_BYTES) {
            Optional<Incoming> message = takeNext();
            message.ifPresent(messages::add);
            bytes += message.map(one -> one.body().length).orElse(0);
        }
        if (messages.isEmpty() && (missed == 0 || !filters.isEmpty())) {
            // They have come again, and were stored before.
            acknowledge();
        }
        return messages;
    }

    /** The next message in the stream, which is the first pulled one unless an earlier reader has left some before that. */
    private Optional<Incoming> takeNext() throws IOException, InterruptedException {
        long number = pulled.getFirst().number();
        Optional<StoredMessages.Stored> found = number > next
                ? stored.firstFrom(next, filters.isEmpty() ? List.of(">") : filters)
                        .filter(left -> left.number() < number)
                : Optional.empty();
        if (found.isEmpty()) {
            Pulled first = pulled.removeFirst();
            unacknowledged.add(first.delivery());
            if (number < next) {
                return Optional.empty();
            }
            found = stored.await(first.whole());
        }
        long reached = found.map(StoredMessages.Stored::number).orElse(number);
        missed += reached - next + (found.isEmpty() ? 1 : 0);
        next = reached + 1;
        return found.map(StoredMessages.Stored::message);
    }

    /** The server answers as soon as it has some, and ends a pull with an empty message to its reply subject. That of an earlier pull may come first. */
    private void pull(Duration patience) throws InterruptedException {
        String reply = inbox.getSubject().replace("*", String.valueOf(++pulls));
        ConsumerConfiguration limits = consumer.getConsumerConfiguration();
        long most = within(limits.getMaxBatch(), MOST);
        long nanos =
                within(requireNonNullElse(limits.getMaxExpires(), Duration.ZERO).toNanos(), patience.toNanos());
        long bytes = within(
                limits.getMaxBytes(), Math.max(MOST_BYTES, 2 * connection.core().getMaxPayload()));
        connection
                .core()
                .publish(
                        connection.subjectOf("CONSUMER.MSG.NEXT." + stream + "." + consumer.getName()),
                        reply,
                        Json.MAPPER.writeValueAsBytes(
                                Map.of("batch", most, "max_bytes", bytes, "expires", nanos, "no_wait", true)));
        while (pulled.size() < most) {
            Message delivery = inbox.nextMessage(patience.multipliedBy(2));
            if (delivery != null && delivery.isJetStream()) {
                pulled.add(new Pulled(delivery, stored.ask(delivery.metaData().streamSequence())));
            } else if (delivery == null || delivery.getSubject().equals(reply)) {
                break;
            }
        }
        connection.refuseIfDenied();
    }

    /** An operator's own consumer refuses a pull that asks for more than its limits. */
    private static long within(long limit, long wanted) {
        return limit > 0 ? Math.min(limit, wanted) : wanted;
    }

    /** With a filter, the numbers in a gap may be those of other subjects. */
    @Override
    public OptionalLong missed() throws IOException, JetStreamApiException {
        if (pulls == 0) {
            passRemoved();
        }
        return filters.isEmpty() ? OptionalLong.of(missed) : OptionalLong.empty();
    }

    private void passRemoved() throws IOException, JetStreamApiException {
        long removed = oldest() - next;
        if (removed > 0 && pulled.isEmpty()) {
            missed += removed;
            next += removed;
        }
    }

    @Override
    public void acknowledge() {
        unacknowledged.forEach(Message::ack);
        unacknowledged.clear();
        missed = 0;
    }

    /** It also finds a purge that no later message has shown yet. */
    @Override
    public OptionalLong lag() throws IOException, JetStreamApiException {
        if (filters.isEmpty()) {
            passRemoved();
        }
        ConsumerInfo now = management.getConsumerInfo(stream, consumer.getName());
        return OptionalLong.of(now.getNumPending() + now.getNumAckPending());
    }

    @Override
    public void close() throws InterruptedException {
        connection.close();
    }
}
