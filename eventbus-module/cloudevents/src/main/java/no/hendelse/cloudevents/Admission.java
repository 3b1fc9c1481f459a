package no.hendelse.cloudevents;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.operations.ExternalTopics;
import no.hendelse.bus.operations.Intake;
import no.hendelse.http.Problem;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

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
            // Without our own keywords, which the validator would warn of.
            json.findParents("x-personal")
                    .forEach(field -> ((ObjectNode) field).remove(List.of("x-personal", "x-keep")));
            schemas.put(topic, registry.getSchema(json));
        });
    }

    Intake.Arrival admit(HttpBinding.Incoming incoming) {
        String where = incoming.where();
        CloudEvent event = incoming.event();
        String topic = event.attribute("type");
        JsonNode data = event.data();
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
        if (!data.isObject()) {
            throw Problem.badRequest(where + "data must be a JSON object, or data_base64 the Base64 of one");
        }
        String complaints = schema.validate(data).stream()
                .limit(COMPLAINTS_SHOWN)
                .map(error -> "data" + error.getInstanceLocation() + ": " + error.getMessage())
                .collect(Collectors.joining("; "));
        if (!complaints.isEmpty()) {
            throw Problem.badRequest(where + complaints);
        }
        try {
            return new Intake.Arrival(
                    event.deduplicationKey(),
                    topics.read(topic, data),
                    event.time().orElseGet(Instant::now));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(where + e.getMessage());
        }
    }
}
