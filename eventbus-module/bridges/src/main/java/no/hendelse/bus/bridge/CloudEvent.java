package no.hendelse.bus.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.text.Typed;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** An event in the form of CloudEvents 1.0, as bridges, endpoints and the HTTP intake exchange it. */
public record CloudEvent(Map<String, String> attributes, JsonNode data) {
    /** The content type of {@link #structured()}. */
    public static final String MEDIA_TYPE = "application/cloudevents+json";

    /** One of ours. The context goes as text, since an attribute cannot be an object. */
    public static CloudEvent of(Envelope envelope, String source, JsonNode data, @Nullable JsonNode context) {
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put("specversion", "1.0");
        attributes.put("id", envelope.id());
        attributes.put("source", source);
        attributes.put("type", envelope.topic());
        attributes.put("time", envelope.createdAt().toString());
        attributes.put("datacontenttype", "application/json");
        attributes.put("partitionkey", Objects.toString(envelope.key(), ""));
        attributes.put("tenantid", Objects.toString(envelope.tenantId(), ""));
        attributes.put("traceparent", Objects.toString(envelope.trace(), ""));
        attributes.put("context", Objects.toString(context, ""));
        attributes.values().removeIf(String::isEmpty);
        return new CloudEvent(attributes, data);
    }

    /** Reads the structured mode. Data that is Base64, and not that of JSON, stays a text. */
    public static CloudEvent of(JsonNode structured) {
        Map<String, String> attributes = new LinkedHashMap<>();
        structured.forEachEntry((name, value) -> value.stringValueOpt().ifPresent(text -> attributes.put(name, text)));
        if (structured.path("time").isNumber()) {
            attributes.put("time", structured.path("time").asString());
        }
        attributes.remove("data");
        String encoded = attributes.remove("data_base64");
        return new CloudEvent(
                attributes,
                structured.hasNonNull("data") || encoded == null ? structured.path("data") : decoded(encoded));
    }

    private static JsonNode decoded(String base64) {
        try {
            return Json.MAPPER.readTree(Base64.getDecoder().decode(base64));
        } catch (IllegalArgumentException | JacksonException e) {
            return StringNode.valueOf(base64);
        }
    }

    /**
     * A {@code ce-} header's value, unquoted and then percent-decoded as UTF-8. The SDKs for Java, Go and JavaScript encode
     * nothing, so a value that cannot be decoded is taken as it is. A plus stays a plus.
     */
    public static String fromHeader(String header) {
        String value = header.length() > 1 && header.startsWith("\"") && header.endsWith("\"")
                ? header.substring(1, header.length() - 1).replaceAll("\\\\(.)", "$1")
                : header;
        try {
            byte[] bytes =
                    URLDecoder.decode(value.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IllegalArgumentException | CharacterCodingException notEncoded) {
            return value;
        }
    }

    /** Empty if it lacks the attribute. */
    public String attribute(String name) {
        return attributes.getOrDefault(name, "");
    }

    /**
     * When it happened, if it says. A time that cannot be read is no reason to refuse the event. It counts as long ago, so
     * that it cannot bring back a person who has been erased.
     */
    public Optional<Instant> time() {
        try {
            return Optional.ofNullable(attributes.get("time")).map(text -> Typed.instant("time", text));
        } catch (IllegalArgumentException unreadable) {
            return Optional.of(Instant.EPOCH);
        }
    }

    /**
     * Checks the four attributes that every CloudEvent has.
     *
     * @throws IllegalArgumentException whose message begins with the attribute's name
     */
    public void check() {
        for (String name : List.of("specversion", "id", "source", "type")) {
            if (attribute(name).isEmpty()) {
                throw new IllegalArgumentException(name + " must be text that is not empty");
            }
            if (!attribute("specversion").equals("1.0")) {
                throw new IllegalArgumentException("specversion must be 1.0");
            }
        }
    }

    /** A digest of its source and id, so that neither their length nor a name in them ends up in a table. */
    public String deduplicationKey() {
        return UUID.nameUUIDFromBytes((attribute("source").replace(" ", "%20") + " " + attribute("id")).getBytes(UTF_8))
                .toString();
    }

    /** The attributes and the data as one JSON object. */
    public String structured() {
        ObjectNode json = Json.MAPPER.createObjectNode();
        attributes.forEach(json::put);
        return Json.MAPPER.writeValueAsString(json.set("data", data));
    }
}
