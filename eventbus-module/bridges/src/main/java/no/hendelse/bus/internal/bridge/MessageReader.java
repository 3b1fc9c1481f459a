package no.hendelse.bus.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.bridge.Unpacked;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.Payloads;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.intake.ExternalData;
import no.hendelse.bus.internal.intake.Misfit;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.text.ForeignJson;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Finds the event in a message: a CloudEvent in either mode, or what the bridge's mapping makes of it. No message makes it throw. */
final class MessageReader {
    /** A larger body is not parsed, unless it is within twice the limit of an imported topic. */
    private static final int LARGEST = 4 << 20;

    private static final Pattern TRACE = Pattern.compile("00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");
    /** A key is never masked or erased, so one that may be an address is stored as a digest. */
    private static final Pattern STORABLE_KEY = Pattern.compile("[^@\\p{Cntrl}\\p{Cs}]{1,250}");

    private final BridgeSettings bridge;
    private final Sources sources;
    private final Catalog catalog;
    private final Optional<TimedMapping> mapping;
    private final int largest;

    MessageReader(BridgeSettings bridge, Sources sources, Catalog catalog, Optional<TimedMapping> mapping) {
        this.bridge = bridge;
        this.sources = sources;
        this.catalog = catalog;
        this.mapping = mapping;
        this.largest = bridge.imports().values().stream()
                .mapToInt(data -> 2 * Math.min(data.topic().maxBytes(), Integer.MAX_VALUE / 2))
                .reduce(LARGEST, Math::max);
    }

    Unpacked unpack(Incoming message) {
        return Unpacked.of(message, largest);
    }

    Reading read(Unpacked body) {
        Incoming message = body.message();
        Optional<CloudEvent> sent = body.cloudEvent();
        Optional<Reading> byOrigin = sent.flatMap(event -> byOrigin(event, message));
        if (byOrigin.isPresent()) {
            return byOrigin.get();
        }
        if (mapping.isPresent()) {
            return map(body, sent, mapping.get());
        }
        if (message.body().length == 0) {
            return Reading.Unwanted.TOMBSTONE;
        }
        String none = body.json().isArray()
                ? "The message is a JSON array. Send each event in a message of its own"
                : "The message is no CloudEvent, since it has no specversion. For plain JSON, give the bridge a Mapping"
                        + (bridge.url().scheme().equals("redis")
                                ? ". If one field has a CloudEvent, add body=FIELD to the URL"
                                : "");
        return sent.map(event -> read(message, event, body.complaint()))
                .orElseGet(() -> unreadable(message, sent, body.complaint().isEmpty() ? none : body.complaint()));
    }

    /** Before any mapping, which must not see the other environment's data. */
    private Optional<Reading> byOrigin(CloudEvent event, Incoming message) {
        String source = event.attribute("source");
        if (source.equals(sources.own())) {
            return Optional.of(Reading.Unwanted.OWN);
        }
        if (sources.isOfOtherEnvironment(source)) {
            String reason = "The message comes from the other environment, so "
                    + bridge.environment().id()
                    + " has kept none of it. Give each environment a destination of its own";
            return isUnwanted(event)
                    ? Optional.of(Reading.Unwanted.ofType(event.type()))
                    : Optional.of(new Reading.Unreadable(List.of(), reason, message, null, false));
        }
        return sources.isRing(Sources.pathOf(event)) ? Optional.of(Reading.Unwanted.CIRCLING) : Optional.empty();
    }

    private Reading map(Unpacked body, Optional<CloudEvent> sent, TimedMapping host) {
        Incoming message = body.message();
        JsonNode data = ForeignJson.unwrapped(body.json());
        Optional<Mapping.Identity> identity;
        try {
            identity = host.ask(bean -> identify(bean, message, sent, data).map(MessageReader::withDataAsJson));
        } catch (TimeoutException e) {
            return unreadable(
                    message,
                    sent,
                    "The bridge's mapping has not returned after " + Durations.format(TimedMapping.TIMEOUT));
        } catch (ExecutionException e) {
            Throwable thrown = requireNonNull(e.getCause());
            // What is personal in a body that is not JSON is not known, so the exception's message is left out then.
            return unreadable(
                    message,
                    sent,
                    body.complaint().isEmpty()
                            ? "The bridge's mapping threw "
                                    + ErrorText.of(thrown, masking(allOf(message, data), null)::text)
                                            .summary()
                            : body.complaint() + ". The bridge's mapping threw "
                                    + thrown.getClass().getName());
        }
        if (identity.isEmpty()) {
            return Reading.Unwanted.TOMBSTONE;
        }
        CloudEvent plain = new CloudEvent(Map.of("specversion", "1.0", "source", bridge.subscriber()), data);
        boolean isRead = identity.get().data() != null && body.isWhole();
        return read(message, renamed(sent.orElse(plain), identity.get()), isRead ? "" : body.complaint());
    }

    private static Optional<Mapping.Identity> identify(
            Mapping bean, Incoming message, Optional<CloudEvent> sent, JsonNode data) {
        if (message.body().length == 0) {
            return bean.identifyTombstone(message);
        }
        Mapping.Identity identity =
                sent.isPresent() ? bean.identifyCloudEvent(message, sent.get()) : bean.identify(message, data);
        return Optional.of(requireNonNull(identity, "It returned null"));
    }

    /** As the bus would store it, which keeps a variant's name and a time's zone. */
    private static Mapping.Identity withDataAsJson(Mapping.Identity identity) {
        Object data = identity.data();
        return data == null || data instanceof JsonNode
                ? identity
                : identity.withData(Masking.parse(Payloads.writeUnchecked(data)));
    }

    private static CloudEvent renamed(CloudEvent event, Mapping.Identity identity) {
        JsonNode own = (JsonNode) identity.data();
        return (own == null ? event : new CloudEvent(event.attributes(), own).with(CloudEvent.VERSION, ""))
                .with("type", Objects.toString(identity.type(), ""))
                .with("id", Objects.toString(identity.id(), ""))
                .with("partitionkey", Objects.toString(identity.key(), ""));
    }

    private @Nullable ExternalData wanted(CloudEvent event) {
        return bridge.imports().get(event.type().toLowerCase(Locale.ROOT));
    }

    private boolean isUnwanted(CloudEvent event) {
        return wanted(event) == null && event.hasReadableType();
    }

    /** @param complaint why the event's data could not be taken from the body, or empty */
    private Reading read(Incoming message, CloudEvent event, String complaint) {
        if (isUnwanted(event)) {
            return Reading.Unwanted.ofType(event.type());
        }
        if (!complaint.isEmpty()) {
            return unreadable(message, Optional.of(event), complaint);
        }
        ExternalData wanted = wanted(event);
        String cannot = "The message cannot be read"
                + (wanted == null ? "" : " as " + wanted.topic().name()) + ": ";
        try {
            event.check();
        } catch (IllegalArgumentException e) {
            return unreadable(message, Optional.of(event), cannot + e.getMessage());
        }
        try {
            String trace = Optional.ofNullable(message.header("traceparent")).orElse(event.attribute("traceparent"));
            List<String> path = Sources.pathOf(event);
            return new Reading.Wanted(
                    keys(keyOf(event), message),
                    event.deduplicationKey(),
                    requireNonNull(wanted).readMasked(event.data(), event.version()),
                    TRACE.matcher(trace).matches() ? trace : null,
                    path.isEmpty() ? null : String.join(" ", path),
                    event.time().orElse(message.time()));
        } catch (Misfit e) {
            return unreadable(message, Optional.of(event), cannot + e.getMessage());
        } catch (RuntimeException | Error e) {
            Masking personal = masking(requireNonNull(wanted).asRead(event.data(), event.version()), wanted);
            return unreadable(
                    message,
                    Optional.of(event),
                    cannot + personal.text(requireNonNullElse(e.getMessage(), e.toString())));
        }
    }

    private @Nullable String keyOf(CloudEvent event) {
        ExternalData wanted = wanted(event);
        String named = event.attribute("partitionkey");
        return named.isEmpty() && wanted != null ? wanted.topic().ids().keyIn(wanted.fieldsOf(event.data())) : named;
    }

    /** All that a mapping can have quoted: the headers, the key, the data, and the JSON inside the data's texts. */
    private static JsonNode allOf(Incoming message, JsonNode data) {
        ArrayNode all = Json.MAPPER.createArrayNode().add(data).add(message.key());
        message.headers().values().forEach(all::add);
        data.forEach(value -> all.add(ForeignJson.outOfText(value)));
        return all;
    }

    /** With no topic, all the data's values are hidden. */
    private Masking masking(JsonNode data, @Nullable ExternalData wanted) {
        Optional<Class<?>> record =
                Optional.ofNullable(wanted).map(known -> known.topic().type());
        return catalog.masking(record, new Contents(data.toString(), null));
    }

    private Reading unreadable(Incoming message, Optional<CloudEvent> event, String reason) {
        return new Reading.Unreadable(
                keys(event.map(this::keyOf).orElse(null), message),
                reason,
                message,
                event.flatMap(CloudEvent::time).orElse(message.time()),
                true);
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
