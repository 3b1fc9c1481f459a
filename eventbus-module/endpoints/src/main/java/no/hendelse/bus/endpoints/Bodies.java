package no.hendelse.bus.endpoints;

import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.spi.stored.Outlet;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Input;
import tools.jackson.databind.node.ObjectNode;

/** The {@code webhooks} channel: which topics an endpoint can get, and the shape that they leave in. */
final class Bodies {
    private Bodies() {}

    /** An endpoint that has asked for a provider's events gets them whole. */
    static boolean reveals(Endpoint endpoint, String topic) {
        return isFromProvider(topic) ? endpoint.providerEvents() : endpoint.personalData();
    }

    static String contentType(Endpoint endpoint) {
        return isCloudEvents(endpoint) ? CloudEvent.MEDIA_TYPE : "application/json";
    }

    static String of(Endpoint endpoint, Envelope envelope, Outlet.Content content) {
        if (isCloudEvents(endpoint)) {
            return CloudEvent.of(
                            envelope, "/hendelse/" + envelope.environment().id(), content.data(), content.context())
                    .structured();
        }
        ObjectNode body = Json.MAPPER
                .createObjectNode()
                .put("type", envelope.topic())
                .put("timestamp", envelope.createdAt().toString());
        Optional.ofNullable(content.context()).ifPresent(context -> body.set("context", context));
        return Json.MAPPER.writeValueAsString(body.set("data", content.data()));
    }

    private static boolean isCloudEvents(Endpoint endpoint) {
        return endpoint.format().equals(Input.lowerCase(Endpoint.Format.CLOUDEVENTS));
    }

    static boolean isFromProvider(String topic) {
        return topic.startsWith("webhook.");
    }
}
