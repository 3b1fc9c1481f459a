package no.hendelse.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.bridge.status.BridgeStatus;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.internal.admin.TopicStatus;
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

    private static final Map<String, String> PROTOCOLS =
            Map.of("kafkas", "kafka-secure", "artemis", "jms", "artemiss", "jms", "natss", "nats", "rediss", "redis");

    private final ObjectNode document =
            Json.MAPPER.createObjectNode().put("asyncapi", "3.0.0").put("defaultContentType", "application/json");
    private final ObjectNode info =
            document.putObject("info").put("title", "Events").put("description", DESCRIPTION);
    private final ObjectNode channels = document.putObject("channels");
    private final ObjectNode operations = document.putObject("operations");
    private final ObjectNode schemas = Json.MAPPER.createObjectNode();

    private AsyncApi() {}

    static JsonNode of(Topics topics, List<BridgeStatus> bridges) {
        AsyncApi api = new AsyncApi();
        topics.all().stream()
                .filter(topic -> !topic.job())
                .forEach(topic -> topics.schema(topic.topic())
                        .ifPresent(schema -> api.addTopic(topic, schema, topics.isExternal(topic.topic()))));
        bridges.forEach(api::addBridge);
        // The version changes when a schema does.
        UUID digest = UUID.nameUUIDFromBytes(api.schemas.toString().getBytes(UTF_8));
        api.info.put("version", digest.toString().substring(0, 8));
        return api.document;
    }

    private void addTopic(TopicStatus topic, JsonNode schema, boolean external) {
        String name = topic.topic();
        schemas.set(name, schema);
        List<String> subscribers = topic.subscribers().stream()
                .filter(subscriber -> !Endpoints.isEndpoint(subscriber))
                .toList();
        ObjectNode channel = channels.putObject(name)
                .put("address", name)
                .put("description", topic.description())
                .put("x-producer", topic.producer())
                .putPOJO("x-subscribers", subscribers);
        // Our schemas use nothing that is not in AsyncAPI's own dialect.
        channel.putObject("messages")
                .putObject(name)
                .put("name", name)
                .set("payload", ((ObjectNode) schema).without("$schema"));
        for (String action : external ? List.of("send", "receive") : List.of("send")) {
            ObjectNode operation = addOperation(action + "." + name, action, name);
            operation.putArray("messages").addObject().put("$ref", messageOf(name));
        }
    }

    /** A bridge is a server, with a channel for each destination. */
    private void addBridge(BridgeStatus bridge) {
        String[] url = bridge.url().split("://|/", 3);
        document.withObjectProperty("servers")
                .putObject(bridge.name())
                .put("host", url[1])
                .put("protocol", PROTOCOLS.getOrDefault(url[0], url[0]))
                .put("description", "The bridge " + bridge.name() + ", whose messages are CloudEvents");
        for (BridgeStatus.Direction direction : bridge.directions()) {
            direction.topics().stream()
                    .collect(Collectors.groupingBy(
                            topic -> direction.destination().replace("{topic}", topic),
                            TreeMap::new,
                            Collectors.toList()))
                    .forEach((address, topics) -> addDestination(bridge, direction, address, topics));
        }
    }

    private void addDestination(
            BridgeStatus bridge, BridgeStatus.Direction direction, String address, List<String> topics) {
        String name = bridge.subscriber() + "." + direction.name()
                + (address.equals(direction.destination()) ? "" : "." + topics.get(0));
        ObjectNode channel = channels.putObject(name).put("address", address);
        channel.putArray("servers").addObject().put("$ref", "#/servers/" + bridge.name());
        topics.forEach(
                topic -> channel.withObjectProperty("messages").putObject(topic).put("$ref", messageOf(topic)));
        addOperation(name, direction.equals(bridge.exports()) ? "send" : "receive", name);
    }

    private ObjectNode addOperation(String name, String action, String channel) {
        ObjectNode operation = operations.putObject(name).put("action", action);
        operation.putObject("channel").put("$ref", "#/channels/" + channel);
        return operation;
    }

    private static String messageOf(String topic) {
        return "#/channels/" + topic + "/messages/" + topic;
    }
}
