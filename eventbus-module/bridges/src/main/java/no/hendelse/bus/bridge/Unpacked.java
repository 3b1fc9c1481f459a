package no.hendelse.bus.bridge;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.text.ForeignJson;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A message out of what its producer has packed it in. Every bridge and the HTTP intake read messages through this.
 *
 * @param message with its body inflated, if that came compressed
 * @param json the body, or a missing node if that is not JSON
 * @param complaint why the body is not JSON, or empty. It quotes nothing of the body
 * @param isWhole false if the body is too large or cannot be inflated, so that nothing can read it
 */
public record Unpacked(Incoming message, JsonNode json, String complaint, boolean isWhole) {
    /** Those of Kafka, NATS and HTTP, AMQP 1.0 and JMS, Spring Cloud Function, and Knative. */
    private static final List<String> PREFIXES = List.of("ce_", "ce-", "cloudevents_", "cloudevents:", "");

    private static final List<String> ATTRIBUTES = List.of(
            "specversion",
            "id",
            "source",
            "type",
            "topic",
            "time",
            "partitionkey",
            "traceparent",
            "via",
            CloudEvent.VERSION);

    /** JMS allows no hyphen in a name. */
    private static final List<String> ENCODING = List.of("content-encoding", "content_encoding", "contentEncoding");

    /** A schema registry puts a zero and the schema's id in front of the data. */
    private static final int REGISTRY_BYTES = 5;

    /** Throws nothing. The limit is the most bytes in the body, before and after inflating it. */
    public static Unpacked of(Incoming message, int limit) {
        if (message.body().length > limit) {
            return broken(message, "The message has " + message.body().length + " bytes, and the limit is " + limit);
        }
        // Spring AMQP adds the character set, as in gzip:UTF-8.
        String encoding = ENCODING.stream()
                .map(message::header)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
                .strip()
                .toLowerCase(Locale.ROOT);
        if (message.body().length == 0 || !encoding.matches("(gzip|deflate)\\b.*")) {
            return parsed(message);
        }
        InputStream packed = new ByteArrayInputStream(message.body());
        try (InputStream inflating =
                encoding.startsWith("gzip") ? new GZIPInputStream(packed) : new InflaterInputStream(packed)) {
            byte[] body = inflating.readNBytes(limit);
            return inflating.read() < 0
                    ? parsed(withBody(message, body))
                    : broken(message, "The message has more than the limit of " + limit + " bytes when it is inflated");
        } catch (IOException e) {
            return broken(
                    message, "The message's content encoding says that it is compressed, and it cannot be inflated");
        }
    }

    private static Incoming withBody(Incoming message, byte[] body) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(message.headers());
        ENCODING.forEach(headers::remove);
        return new Incoming(message.address(), message.key(), headers, body, message.time());
    }

    private static Unpacked broken(Incoming message, String complaint) {
        return new Unpacked(message, MissingNode.getInstance(), complaint, false);
    }

    /** The parser's own words would quote the body. */
    private static Unpacked parsed(Incoming message) {
        byte[] body = message.body();
        int from = body.length > REGISTRY_BYTES && body[0] == 0 ? REGISTRY_BYTES : 0;
        String complaint;
        try {
            if (from == 0 || body[from] == '{') {
                return new Unpacked(message, Json.MAPPER.readTree(body, from, body.length - from), "", true);
            }
            complaint = "The message begins with a schema registry's id, "
                    + ByteBuffer.wrap(body).getInt(1)
                    + ", and the rest is no JSON object. A bridge's Mapping can read Avro or protobuf";
        } catch (StreamConstraintsException | NumberFormatException e) {
            complaint = "The message's JSON is nested deeper than " + Json.MAX_DEPTH
                    + ", or has a name or a number that is too long";
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            complaint = "The message is not valid JSON"
                    + (at == null || at.getLineNr() < 1
                            ? ""
                            : ", at line " + at.getLineNr() + " and column " + at.getColumnNr());
        }
        return new Unpacked(message, MissingNode.getInstance(), complaint, true);
    }

    /** The message as a CloudEvent in binary or structured mode, if it is one. */
    public Optional<CloudEvent> cloudEvent() {
        return binary().or(() -> Optional.of(ForeignJson.unwrapped(json))
                .filter(object -> object.propertyNames().stream().anyMatch("specversion"::equalsIgnoreCase))
                .map(CloudEvent::of));
    }

    private Optional<CloudEvent> binary() {
        if (Objects.toString(message.header("content-type"), "")
                .toLowerCase(Locale.ROOT)
                .startsWith("application/cloudevents")) {
            return Optional.empty();
        }
        return PREFIXES.stream()
                .filter(prefix -> message.header(prefix + "specversion") != null)
                .findFirst()
                .map(prefix -> new CloudEvent(attributesAfter(prefix), json));
    }

    /** Some of Spring's mappers write each value as JSON, and so in quotes. */
    private Map<String, String> attributesAfter(String prefix) {
        Map<String, String> attributes = new HashMap<>();
        for (String name : ATTRIBUTES) {
            String value = message.header(prefix + name);
            if (value != null) {
                attributes.put(name, prefix.equals("ce-") ? CloudEvent.fromHeader(value) : CloudEvent.unquoted(value));
            }
        }
        return attributes;
    }
}
