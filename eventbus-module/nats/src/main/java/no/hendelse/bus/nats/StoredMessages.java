package no.hendelse.bus.nats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.nats.client.Message;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JsonNode;

/**
 * Fetches a stream's messages by their numbers. The client's reading thread dies at a header that is not ASCII, which
 * the clients for Go and JavaScript send. This way the headers come as bytes, and the client never parses them.
 */
record StoredMessages(NatsConnection connection, String stream) {
    private static final int NO_MESSAGE = 10037;

    record Stored(long number, Incoming message) {}

    /** Asks for the message with this number, without waiting for the answer. */
    Future<Message> ask(long number) {
        return ask(Map.of("seq", number));
    }

    /** The first message from this number on that matches one of the subjects. */
    Optional<Stored> firstFrom(long number, List<String> subjects) throws IOException, InterruptedException {
        List<Stored> firsts = new ArrayList<>();
        for (String subject : subjects) {
            await(ask(Map.of("seq", number, "next_by_subj", subject))).ifPresent(firsts::add);
        }
        return firsts.stream().min(Comparator.comparingLong(Stored::number));
    }

    private Future<Message> ask(Map<String, Object> request) {
        return connection
                .core()
                .requestWithTimeout(
                        connection.subjectOf("STREAM.MSG.GET." + stream),
                        Json.MAPPER.writeValueAsBytes(request),
                        NatsConnection.PATIENCE);
    }

    /** Empty if the stream has no such message. */
    Optional<Stored> await(Future<Message> question) throws IOException, InterruptedException {
        JsonNode answer;
        try {
            answer = Json.MAPPER.readTree(question.get(NatsConnection.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .getData());
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            connection.refuseIfDenied();
            throw new IOException("NATS has not answered for a message of the stream " + stream, e);
        }
        if (answer.at("/error/err_code").asInt(0) == NO_MESSAGE) {
            return Optional.empty();
        }
        if (!answer.has("message")) {
            throw new IOException("NATS gives no message of the stream " + stream + ": "
                    + answer.at("/error/description").asString(""));
        }
        JsonNode stored = answer.get("message");
        Map<String, String> headers = headersIn(bytes(stored.path("hdrs")));
        headers.put("nats-sequence", stored.path("seq").asString());
        Instant time = OffsetDateTime.parse(stored.path("time").asString()).toInstant();
        return Optional.of(new Stored(
                stored.path("seq").asLong(),
                new Incoming(stored.path("subject").asString(), null, headers, bytes(stored.path("data")), time)));
    }

    private static byte[] bytes(JsonNode base64) {
        return Base64.getDecoder().decode(base64.asString(""));
    }

    /** The first line is the protocol's version. Latin-1 keeps each byte until a value is cut out. */
    private static Map<String, String> headersIn(byte[] block) {
        Map<String, String> headers = new HashMap<>();
        Stream.of(new String(block, ISO_8859_1).split("\r\n"))
                .skip(1)
                .map(line -> line.split(": *", 2))
                .filter(sides -> sides.length == 2)
                .forEach(sides ->
                        headers.merge(text(sides[0]), text(sides[1]).strip(), (first, next) -> first + "," + next));
        return headers;
    }

    private static String text(String bytes) {
        return Incoming.headerText(bytes.getBytes(ISO_8859_1));
    }
}
