package no.hendelse.bus.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.intake.ExternalData;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Finds the event in a message: a CloudEvent in either mode, or plain JSON that the bridge's mapping names. It throws nothing. */
final class MessageReader {
    /** A larger body is not parsed, unless it is within twice the limit of an imported topic. */
    private static final int LARGEST = 4 << 20;

    /** Those of Kafka, NATS, AMQP 1.0 and JMS, Spring Cloud Function, and Knative. */
    private static final List<String> PREFIXES = List.of("ce_", "ce-", "cloudevents_", "cloudevents:", "");

    private static final Pattern TRACE = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");
    /** A key is never masked or erased, so one that may be an address is stored as a digest. */
    private static final Pattern STORABLE_KEY = Pattern.compile("[^@\\p{Cntrl}\\p{Cs}]{1,250}");

    private final BridgeSettings bridge;
    private final Sources sources;
    private final Catalog catalog;
    private final Optional<Mapping> mapping;
    private final long largest;

    /** Without JSON the node is missing, and the complaint says why. */
    private record Body(JsonNode json, String complaint) {
        Body(String complaint) {
            this(MissingNode.getInstance(), complaint);
        }
    }

    MessageReader(BridgeSettings bridge, Sources sources, Catalog catalog, Optional<Mapping> mapping) {
        this.bridge = bridge;
        this.sources = sources;
        this.catalog = catalog;
        this.mapping = mapping;
        this.largest = bridge.imports().values().stream()
                .mapToLong(data -> 2L * data.topic().maxBytes())
                .reduce(LARGEST, Math::max);
    }

    Reading read(Incoming message) {
        if (message.body().length == 0) {
            return new Reading.Unwanted();
        }
        Body body = parse(message.body());
        Optional<CloudEvent> event = binary(message, body.json())
                .or(() -> Optional.of(body.json())
                        .filter(json -> json.has("specversion"))
                        .map(CloudEvent::of));
        if (event.isPresent()) {
            return read(message, event.get(), body);
        }
        if (mapping.isEmpty()) {
            String none = body.json().isArray()
                    ? "The message is a JSON array. Send each event in a message of its own"
                    : "The message is no CloudEvent, since it has no specversion. For plain JSON, give the bridge a Mapping";
            return unreadable(message, keys(null, message), body.complaint().isEmpty() ? none : body.complaint());
        }
        return map(message, mapping.get(), body);
    }

    /** The parser's own words would quote the body. */
    private Body parse(byte[] bytes) {
        if (bytes.length > largest) {
            return new Body("The message has " + bytes.length + " bytes, and the limit is " + largest);
        }
        try {
            return new Body(Json.MAPPER.readTree(bytes), "");
        } catch (StreamConstraintsException | NumberFormatException e) {
            return new Body("The message's JSON is nested deeper than " + Json.MAX_DEPTH
                    + ", or has a name or a number that is too long");
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String where = at == null ? "" : ", at line " + at.getLineNr() + " and column " + at.getColumnNr();
            return new Body("The message is not valid JSON" + where);
        }
    }

    private static Optional<CloudEvent> binary(Incoming message, JsonNode data) {
        if (Objects.toString(message.header("content-type"), "")
                .toLowerCase(Locale.ROOT)
                .startsWith("application/cloudevents")) {
            return Optional.empty();
        }
        return PREFIXES.stream()
                .filter(prefix -> message.header(prefix + "specversion") != null)
                .findFirst()
                .map(prefix -> {
                    Map<String, String> attributes = new HashMap<>();
                    for (String name :
                            List.of("specversion", "id", "source", "type", "time", "partitionkey", "traceparent")) {
                        Optional.ofNullable(message.header(prefix + name))
                                .map(value -> prefix.equals("ce-") ? CloudEvent.fromHeader(value) : value)
                                .ifPresent(value -> attributes.put(name, value));
                    }
                    return new CloudEvent(attributes, data);
                });
    }

    private Reading map(Incoming message, Mapping plain, Body body) {
        JsonNode data = unwrapped(body.json());
        Mapping.Identity identity;
        try {
            identity = requireNonNull(plain.identify(message, data), "It returned null");
        } catch (RuntimeException | Error e) {
            Masking all = masking(data, null);
            String thrown =
                    "The bridge's mapping threw " + ErrorText.of(e, all::text).summary();
            return unreadable(message, keys(null, message), body.complaint().isEmpty() ? thrown : body.complaint());
        }
        Map<String, String> attributes = Map.of(
                "specversion", "1.0",
                "source", bridge.subscriber(),
                "type", Objects.toString(identity.type(), ""),
                "id", Objects.toString(identity.id(), ""),
                "partitionkey", Objects.toString(identity.key(), ""));
        return read(message, new CloudEvent(attributes, data), body);
    }

    /** Kafka Connect puts a schema around a value, and Debezium and Dapr send JSON inside a text. */
    private static JsonNode unwrapped(JsonNode json) {
        JsonNode value = json.size() == 2 && json.has("schema") && json.has("payload") ? json.get("payload") : json;
        return value.isString() ? Masking.parse(value.stringValue()) : value;
    }

    private Reading read(Incoming message, CloudEvent event, Body body) {
        String type = event.attribute("type").strip().toLowerCase(Locale.ROOT);
        ExternalData wanted = bridge.imports().get(type);
        if ((wanted == null && !type.isEmpty()) || event.attribute("source").equals(sources.own())) {
            return new Reading.Unwanted();
        }
        if (sources.isOfOtherEnvironment(event.attribute("source"))) {
            String reason = "The message comes from the other environment, so "
                    + bridge.environment().id()
                    + " has kept none of it. Give each environment a destination of its own";
            return new Reading.Unreadable(List.of(), reason, message, null, false);
        }
        JsonNode data = event.data().isString() ? unwrapped(event.data()) : event.data();
        String named = event.attribute("partitionkey");
        List<String> keys =
                keys(named.isEmpty() && wanted != null ? wanted.topic().ids().keyIn(data) : named, message);
        Instant time = event.time().orElse(message.time());
        if (!body.complaint().isEmpty()) {
            return new Reading.Unreadable(keys, body.complaint(), message, time, true);
        }
        try {
            event.check();
            String trace = Optional.ofNullable(message.header("traceparent")).orElse(event.attribute("traceparent"));
            return new Reading.Wanted(
                    keys,
                    event.deduplicationKey(),
                    requireNonNull(wanted).readMasked(data),
                    TRACE.matcher(trace).matches() ? trace : null,
                    time);
        } catch (RuntimeException | Error e) {
            String why = masking(data, wanted).text(requireNonNullElse(e.getMessage(), e.toString()));
            String reason = "The message cannot be read" + (type.isEmpty() ? "" : " as " + type) + ": " + why;
            return new Reading.Unreadable(keys, reason, message, time, true);
        }
    }

    /** With no topic, all the data's values are hidden. */
    private Masking masking(JsonNode data, @Nullable ExternalData wanted) {
        Optional<Class<?>> record =
                Optional.ofNullable(wanted).map(known -> known.topic().type());
        return catalog.masking(record, new Contents(data.toString(), null));
    }

    private static Reading unreadable(Incoming message, List<String> keys, String reason) {
        return new Reading.Unreadable(keys, reason, message, message.time(), true);
    }

    private static List<String> keys(@Nullable String named, Incoming message) {
        return Stream.concat(Stream.ofNullable(named), Stream.ofNullable(message.key()))
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .map(key -> STORABLE_KEY.matcher(key).matches()
                        ? key
                        : UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString())
                .distinct()
                .toList();
    }
}
