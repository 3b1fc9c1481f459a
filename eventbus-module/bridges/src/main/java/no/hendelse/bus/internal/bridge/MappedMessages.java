package no.hendelse.bus.internal.bridge;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.bridge.Unpacked;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Masking;
import no.hendelse.bus.internal.catalog.Payloads;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.text.ForeignJson;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * Has a bridge's {@link Mapping} say which event a message is.
 *
 * @param source the source of an event whose message is no CloudEvent
 */
record MappedMessages(TimedMapping host, String source, Catalog catalog) {
    /** @param complaint why the event's data could not be taken from the body, or empty */
    record Mapped(CloudEvent event, String complaint) {}

    /** The mapping has thrown or hung. The message has no personal data. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1L;

        Failure(String reason) {
            super(reason);
        }
    }

    /** Empty for a tombstone that the mapping does not want. */
    @SuppressWarnings("UnusedException") // The cause is not masked.
    Optional<Mapped> map(Unpacked body, Optional<CloudEvent> sent) throws Failure {
        JsonNode data = ForeignJson.unwrapped(body.json());
        CloudEvent plain = new CloudEvent(Map.of("specversion", "1.0", "source", source), data);
        try {
            return host.ask(bean -> identify(bean, body.message(), sent, data).map(MappedMessages::withDataAsJson))
                    .map(identity -> new Mapped(
                            renamed(sent.orElse(plain), identity),
                            identity.data() != null && body.isWhole() ? "" : body.complaint()));
        } catch (TimeoutException e) {
            throw new Failure("The bridge's mapping has not returned after " + Durations.format(TimedMapping.TIMEOUT));
        } catch (ExecutionException e) {
            throw new Failure(explain(requireNonNull(e.getCause()), body, data));
        }
    }

    /** What is personal in a body that is not JSON is not known, so the exception's message is left out then. */
    private String explain(Throwable thrown, Unpacked body, JsonNode data) {
        if (!body.complaint().isEmpty()) {
            return body.complaint() + ". The bridge's mapping threw "
                    + thrown.getClass().getName();
        }
        Masking everyValue = catalog.masking(
                Optional.empty(), new Contents(allOf(body.message(), data).toString(), null));
        return "The bridge's mapping threw "
                + ErrorText.of(thrown, everyValue::text).summary();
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

    /** All that a mapping can have quoted: the headers, the key, the data, and the JSON inside the data's texts. */
    private static JsonNode allOf(Incoming message, JsonNode data) {
        ArrayNode all = Json.MAPPER.createArrayNode().add(data).add(message.key());
        message.headers().values().forEach(all::add);
        data.forEach(value -> all.add(ForeignJson.outOfText(value)));
        return all;
    }
}
