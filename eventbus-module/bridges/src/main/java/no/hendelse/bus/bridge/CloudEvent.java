package no.hendelse.bus.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.text.ForeignTimes;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** An event in the form of CloudEvents 1.0, as bridges, endpoints and the HTTP intake exchange it. */
public record CloudEvent(Map<String, String> attributes, JsonNode data) {
    /** The content type of {@link #structured()}. */
    public static final String MEDIA_TYPE = "application/cloudevents+json";

    /** The attribute that has the version of the data's shape. */
    public static final String VERSION = "dataversion";

    private static final String DAPR = "com.dapr.event.sent";
    private static final Pattern READABLE = Pattern.compile("[^\\p{C}\\x{FFFD}\"]{1,500}");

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
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        structured.forEachEntry((name, value) -> {
            // .NET writes SpecVersion. A field with the exact name wins.
            String own = name.toLowerCase(Locale.ROOT);
            fields.put(own, structured.has(own) ? structured.get(own) : value);
        });
        JsonNode data = requireNonNullElse(fields.remove("data"), MissingNode.getInstance());
        fields.forEach((name, value) -> {
            if (value.isString() || (value.isNumber() && !name.equals("type"))) {
                attributes.put(name, value.asString());
            }
        });
        String encoded = attributes.remove("data_base64");
        return new CloudEvent(
                attributes, encoded != null && (data.isNull() || data.isMissingNode()) ? decoded(encoded) : data);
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
        String value = unquoted(header);
        try {
            String latin = URLDecoder.decode(value.replace("+", "%2B"), ISO_8859_1);
            return UTF_8.newDecoder()
                    .decode(ISO_8859_1.newEncoder().encode(CharBuffer.wrap(latin)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException notEncoded) {
            return value;
        }
    }

    static String unquoted(String header) {
        return header.length() > 1 && header.startsWith("\"") && header.endsWith("\"")
                ? header.substring(1, header.length() - 1).replaceAll("\\\\(.)", "$1")
                : header;
    }

    /** A copy with one more attribute, or without it if the value is empty. */
    public CloudEvent with(String name, String value) {
        Map<String, String> all = new LinkedHashMap<>(attributes);
        all.put(name, value);
        all.remove(name, "");
        return new CloudEvent(all, data);
    }

    /** What the event is. Dapr gives all events one type, and names the event in {@code topic}. */
    public String type() {
        return attribute(attribute("type").equals(DAPR) ? "topic" : "type").strip();
    }

    /** Whether the type can be trusted to say that the event is not wanted. A header in an unknown encoding cannot. */
    public boolean hasReadableType() {
        return READABLE.matcher(type()).matches();
    }

    /** The version of the data's shape. Empty if the sender names none. */
    public String version() {
        return attribute(VERSION).strip();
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
        return Optional.ofNullable(attributes.get("time"))
                .map(text -> ForeignTimes.moment(StringNode.valueOf(text))
                        .map(iso -> ZonedDateTime.parse(iso).toInstant())
                        .orElse(Instant.EPOCH));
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
        if (type().isEmpty() && attribute("type").equals(DAPR)) {
            throw new IllegalArgumentException("topic must name the event, since the type is Dapr's " + DAPR);
        }
        if (!hasReadableType()) {
            throw new IllegalArgumentException("type must be readable text of at most 500 characters");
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
