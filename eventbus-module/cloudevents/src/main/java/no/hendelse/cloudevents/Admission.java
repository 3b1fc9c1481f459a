package no.hendelse.cloudevents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.bus.operations.ExternalTopics;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Lets in only what an external topic's schema and record take. */
@ApplicationScoped
class Admission {
    private static final int COMPLAINTS_SHOWN = 5;

    @Inject
    ExternalTopics topics;

    private final Map<String, Schema> schemas = new TreeMap<>();

    @PostConstruct
    void compileSchemas() {
        SchemaRegistry registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
        topics.schemas().forEach((topic, json) -> {
            // Without its own remarks, which the validator would warn of.
            json.findParents("x-personal")
                    .forEach(field -> ((ObjectNode) field).remove(List.of("x-personal", "x-keep")));
            schemas.put(topic, registry.getSchema(json));
        });
    }

    Publisher.Admitted admit(HttpBinding.Incoming incoming) {
        String where = incoming.where();
        String topic = incoming.type();
        Schema schema = schemas.get(topic);
        if (schema == null) {
            throw topics.isKnown(topic)
                    ? new Problem(
                            403,
                            where + "type " + topic
                                    + " is produced by this application, and cannot be published from outside")
                    : Problem.badRequest(where + "type '" + topic + "' is unknown; the external topics are "
                            + String.join(", ", schemas.keySet()));
        }
        if (!incoming.data().isObject()) {
            throw Problem.badRequest(where + "data must be a JSON object");
        }
        String complaints = schema.validate(incoming.data()).stream()
                .limit(COMPLAINTS_SHOWN)
                .map(error -> "data" + error.getInstanceLocation() + ": " + error.getMessage())
                .collect(Collectors.joining("; "));
        if (!complaints.isEmpty()) {
            throw Problem.badRequest(where + complaints);
        }
        clean(where + "data", incoming.data(), schema.getSchemaNode());
        try {
            // A digest, so that neither their length nor a name in them ends up in the table.
            String key = UUID.nameUUIDFromBytes(
                            (incoming.source().replace(" ", "%20") + " " + incoming.id()).getBytes(UTF_8))
                    .toString();
            return new Publisher.Admitted(key, topics.read(topic, incoming.data()));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(where + e.getMessage());
        }
    }

    /** Values are read as in a command, or a stray space would make one resource into two, and 20270301 a second in 1970. */
    private static JsonNode clean(String path, JsonNode value, JsonNode schema) {
        if (value instanceof ObjectNode fields) {
            fields.properties()
                    .forEach(field -> field.setValue(clean(
                            path + "/" + field.getKey(),
                            field.getValue(),
                            schema.has("properties")
                                    ? schema.path("properties").path(field.getKey())
                                    : schema.path("additionalProperties"))));
        } else if (value instanceof ArrayNode items) {
            IntStream.range(0, items.size())
                    .forEach(i -> items.set(i, clean(path + "/" + i, items.get(i), schema.path("items"))));
        } else if (value.isString()) {
            return StringNode.valueOf(
                    clean(path, value.stringValue(), schema.path("format").stringValue("")));
        }
        return value;
    }

    private static String clean(String path, String text, String format) {
        if (format.equals("date-time")) {
            return Input.isoTime(path, text);
        }
        if (format.equals("date")) {
            return Input.date(path, text).toString();
        }
        if (format.equals("currency")
                || (path.endsWith("/currency") && text.strip().matches("[A-Za-z]{3}"))) {
            return Input.currency(path, text);
        }
        if (path.matches("(?s).*[eE]mail")) {
            return Input.email(path, Input.text(path, text));
        }
        return path.endsWith("Id") ? Input.text(path, text) : Input.storable(path, text);
    }
}
