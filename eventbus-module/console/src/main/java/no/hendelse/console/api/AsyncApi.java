package no.hendelse.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.internal.admin.Topics;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The catalog as an AsyncAPI 3 document. Jobs are left out, since they neither leave nor enter. */
final class AsyncApi {
    private static final String DESCRIPTION = """
            Each message is the `data` of a request. An event is sent to an endpoint as `{type, timestamp, data}` or as a \
            CloudEvent, signed as Standard Webhooks, with its topic as `type`. Fields with `x-personal` are `***` unless the \
            endpoint has opted in. An event is received as a CloudEvent at `POST /api/bus/events`.""";

    private AsyncApi() {}

    static JsonNode of(Topics topics, List<BridgeStatus> bridges) {
        ObjectNode document =
                Json.MAPPER.createObjectNode().put("asyncapi", "3.0.0").put("defaultContentType", "application/json");
        ObjectNode info = document.putObject("info").put("title", "Events").put("description", DESCRIPTION);
        ObjectNode channels = document.putObject("channels");
        ObjectNode operations = document.putObject("operations");
        ObjectNode schemas = Json.MAPPER.createObjectNode();
        topics.all().stream()
                .filter(topic -> !topic.job())
                .forEach(topic -> topics.schema(topic.topic()).ifPresent(schema -> {
                    String name = topic.topic();
                    schemas.set(name, schema);
                    ObjectNode channel = channels.putObject(name)
                            .put("address", name)
                            .put("description", topic.description())
                            .put("x-producer", topic.producer());
                    channel.putPOJO(
                            "x-subscribers",
                            topic.subscribers().stream()
                                    .filter(subscriber -> !Endpoints.isEndpoint(subscriber))
                                    .toList());
                    // Our schemas use nothing that is not in AsyncAPI's own dialect.
                    channel.putObject("messages")
                            .putObject(name)
                            .put("name", name)
                            .set("payload", ((ObjectNode) schema).without("$schema"));
                    for (String action : topics.isExternal(name) ? List.of("send", "receive") : List.of("send")) {
                        ObjectNode operation =
                                operations.putObject(action + "." + name).put("action", action);
                        operation.putObject("channel").put("$ref", "#/channels/" + name);
                        operation
                                .putArray("messages")
                                .addObject()
                                .put("$ref", "#/channels/" + name + "/messages/" + name);
                    }
                }));
        bridges.forEach(bridge -> AsyncApiBridges.add(document, bridge));
        // It changes when a schema does.
        info.put(
                "version",
                UUID.nameUUIDFromBytes(schemas.toString().getBytes(UTF_8))
                        .toString()
                        .substring(0, 8));
        return document;
    }
}
