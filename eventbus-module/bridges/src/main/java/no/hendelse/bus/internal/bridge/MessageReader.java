package no.hendelse.bus.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Unpacked;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.intake.ExternalData;
import no.hendelse.bus.internal.intake.Misfit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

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
    private final Optional<MappedMessages> mapping;
    private final int largest;

    MessageReader(BridgeSettings bridge, Sources sources, Catalog catalog, Optional<TimedMapping> mapping) {
        this.bridge = bridge;
        this.sources = sources;
        this.catalog = catalog;
        this.mapping = mapping.map(host -> new MappedMessages(host, bridge.subscriber(), catalog));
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

    private Reading map(Unpacked body, Optional<CloudEvent> sent, MappedMessages host) {
        Optional<MappedMessages.Mapped> mapped;
        try {
            mapped = host.map(body, sent);
        } catch (MappedMessages.Failure e) {
            return unreadable(body.message(), sent, requireNonNull(e.getMessage()));
        }
        return mapped.map(one -> read(body.message(), one.event(), one.complaint()))
                .orElse(Reading.Unwanted.TOMBSTONE);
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
            JsonNode data = requireNonNull(wanted).asRead(event.data(), event.version());
            Masking personal = catalog.masking(Optional.of(wanted.topic().type()), new Contents(data.toString(), null));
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
