package no.hendelse.bus.endpoints;

import java.util.Objects;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.spi.Outlet;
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
        return isCloudEvents(endpoint) ? "application/cloudevents+json" : "application/json";
    }

    static String of(Endpoint endpoint, Envelope envelope, Outlet.Content content) {
        ObjectNode body = Json.MAPPER.createObjectNode().put("type", envelope.topic());
        if (isCloudEvents(endpoint)) {
            body.put("specversion", "1.0")
                    .put("id", envelope.id())
                    .put("source", "/hendelse/" + envelope.environment().id())
                    .put("time", envelope.createdAt().toString())
                    .put("datacontenttype", "application/json")
                    .put("partitionkey", envelope.key())
                    .put("tenantid", envelope.tenantId())
                    .put("traceparent", envelope.trace())
                    // As text, since an attribute cannot be an object.
                    .put("context", Objects.toString(content.context(), ""))
                    .removeIf(attribute -> attribute.asString("").isEmpty());
        } else {
            body.put("timestamp", envelope.createdAt().toString());
            Optional.ofNullable(content.context()).ifPresent(context -> body.set("context", context));
        }
        return Json.MAPPER.writeValueAsString(body.set("data", content.data()));
    }

    private static boolean isCloudEvents(Endpoint endpoint) {
        return endpoint.format().equals(Input.lowerCase(Endpoint.Format.CLOUDEVENTS));
    }

    static boolean isFromProvider(String topic) {
        return topic.startsWith("webhook.");
    }
}
