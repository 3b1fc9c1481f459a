package no.hendelse.bus.nats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nats.client.JetStream;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.api.RetentionPolicy;
import io.nats.client.api.StreamInfo;
import io.nats.client.impl.Headers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.bridge.Answer;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Outgoing;
import no.hendelse.bus.bridge.Transport;

/** Publishes to JetStream, whose acknowledgement says that a stream has the message. */
final class NatsPublisher implements Transport.Publisher {
    /**
     * JetStream's codes for an account, a server or a stream that is out of room, for being unavailable or too busy, and for a
     * message whose earlier copy it is still storing.
     */
    private static final Set<Integer> PASSING = Set.of(10002, 10008, 10023, 10028, 10047, 10077, 10158, 10167);

    private final NatsConnection connection;
    /** By subject, why nothing can be sent there. It is forgotten at each check. */
    private final Map<String, Optional<Answer>> obstacles = new HashMap<>();

    NatsPublisher(NatsConnection connection) {
        this.connection = connection;
    }

    @Override
    public void check() throws IOException {
        obstacles.clear();
        connection.ping();
    }

    @Override
    public List<Answer> publish(List<Outgoing> messages) throws Exception {
        try {
            JetStream streams = connection.streams();
            List<CompletableFuture<Answer>> answers = new ArrayList<>();
            for (Outgoing message : messages) {
                Optional<Answer> obstacle = obstacleAt(message.destination());
                answers.add(obstacle.map(CompletableFuture::completedFuture).orElseGet(() -> send(streams, message)));
            }
            List<Answer> all = answers.stream().map(CompletableFuture::join).toList();
            if (all.stream().anyMatch(answer -> answer.kind() == Answer.Kind.BLOCKED)) {
                connection.refuseIfDenied();
            }
            return all;
        } catch (IOException e) {
            connection.refuseIfDenied();
            throw e;
        }
    }

    private Optional<Answer> obstacleAt(String subject) throws IOException {
        Optional<Answer> known = obstacles.get(subject);
        if (known == null) {
            try {
                known = findObstacle(subject).map(Answer::refused);
            } catch (JetStreamApiException | IOException e) {
                // If the server answers, the trouble is this stream's, such as a lack of a leader.
                connection.ping();
                known = Optional.of(
                        Answer.blocked("NATS tells nothing of the stream for " + subject + ": " + e.getMessage()));
            }
            obstacles.put(subject, known);
        }
        return known;
    }

    private Optional<String> findObstacle(String subject) throws IOException, JetStreamApiException {
        JetStreamManagement management = connection.management();
        List<String> names = management.getStreamNames(subject);
        if (names.isEmpty()) {
            return Optional.of("NATS has no stream for the subject " + subject);
        }
        StreamInfo stream = management.getStreamInfo(names.get(0));
        return stream.getConfiguration().getRetentionPolicy() == RetentionPolicy.Interest
                        && stream.getStreamState().getConsumerCount() == 0
                ? Optional.of("The stream " + names.get(0) + " keeps messages only for its consumers, and has none")
                : Optional.empty();
    }

    private static CompletableFuture<Answer> send(JetStream streams, Outgoing message) {
        Headers headers =
                new Headers().put("Content-Type", CloudEvent.MEDIA_TYPE).put("Nats-Msg-Id", message.sendId());
        try {
            return streams.publishAsync(
                            message.destination(),
                            headers,
                            message.event().structured().getBytes(UTF_8))
                    .orTimeout(NatsConnection.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .handle((ack, failure) -> failure == null ? Answer.STORED : answerTo(failure));
        } catch (IllegalArgumentException e) {
            return CompletableFuture.completedFuture(Answer.refused("NATS refuses the message: " + e.getMessage()));
        }
    }

    private static Answer answerTo(Throwable failure) {
        if (failure instanceof JetStreamApiException no) {
            return PASSING.contains(no.getApiErrorCode())
                    ? Answer.blocked("NATS takes nothing for now: " + no.getMessage())
                    : Answer.refused("NATS refuses the message: " + no.getMessage());
        }
        return failure.getCause() == null
                ? Answer.blocked("NATS has not acknowledged the message: " + failure)
                : answerTo(failure.getCause());
    }

    @Override
    public void close() throws InterruptedException {
        connection.close();
    }
}
