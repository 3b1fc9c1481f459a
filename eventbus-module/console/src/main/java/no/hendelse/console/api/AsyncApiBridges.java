package no.hendelse.console.api;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import no.hendelse.bus.bridge.status.BridgeStatus;
import tools.jackson.databind.node.ObjectNode;

/** Adds the bridges to an AsyncAPI document: each is a server, with a channel for each destination. */
final class AsyncApiBridges {
    private static final Map<String, String> PROTOCOLS =
            Map.of("kafkas", "kafka-secure", "artemis", "jms", "artemiss", "jms", "natss", "nats", "rediss", "redis");

    private AsyncApiBridges() {}

    static void add(ObjectNode document, BridgeStatus bridge) {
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
                    .forEach((address, topics) -> add(document, bridge, direction, address, topics));
        }
    }

    private static void add(
            ObjectNode document,
            BridgeStatus bridge,
            BridgeStatus.Direction direction,
            String address,
            List<String> topics) {
        String name = bridge.subscriber() + "." + direction.name()
                + (address.equals(direction.destination()) ? "" : "." + topics.get(0));
        ObjectNode channel =
                document.withObjectProperty("channels").putObject(name).put("address", address);
        channel.putArray("servers").addObject().put("$ref", "#/servers/" + bridge.name());
        topics.forEach(topic -> channel.withObjectProperty("messages")
                .putObject(topic)
                .put("$ref", "#/channels/" + topic + "/messages/" + topic));
        document.withObjectProperty("operations")
                .putObject(name)
                .put("action", direction.equals(bridge.exports()) ? "send" : "receive")
                .putObject("channel")
                .put("$ref", "#/channels/" + name);
    }
}
