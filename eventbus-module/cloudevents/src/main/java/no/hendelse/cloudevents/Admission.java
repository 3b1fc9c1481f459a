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
import no.hendelse.bus.support.ExternalTopics;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import tools.jackson.databind.JsonNode;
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
        String topic = incoming.attributes().getType();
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
        String source = incoming.attributes().getSource().toString();
        if (source.isEmpty() || incoming.attributes().getId().isEmpty()) {
            throw Problem.badRequest(where + "source and id must not be empty");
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
        clean(where + "data", incoming.data());
        try {
            // A digest, so that neither their length nor a name in them ends up in the table.
            String key = UUID.nameUUIDFromBytes(
                            (source + " " + incoming.attributes().getId()).getBytes(UTF_8))
                    .toString();
            return new Publisher.Admitted(key, topics.read(topic, incoming.data()));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(where + e.getMessage());
        }
    }

    /** Ids and addresses are read as in a command, or a stray space would make one resource or person into two. */
    private static JsonNode clean(String path, JsonNode value) {
        if (value instanceof ObjectNode fields) {
            fields.properties().forEach(field -> field.setValue(clean(path + "/" + field.getKey(), field.getValue())));
        } else if (value.isArray()) {
            IntStream.range(0, value.size()).forEach(i -> clean(path + "/" + i, value.get(i)));
        } else if (value.isString() && path.matches(".*(Id|[eE]mail)")) {
            String text = Input.text(path, value.stringValue());
            return StringNode.valueOf(path.endsWith("Id") ? text : Input.email(path, text));
        } else if (value.stringValue("").indexOf('\0') >= 0) {
            // The outbox could store it, but no subscriber's table could.
            throw Problem.badRequest(path + " contains the character U+0000");
        }
        return value;
    }
}
