package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.intake.ExternalData;
import no.hendelse.bus.internal.intake.JsonSchema;
import tools.jackson.databind.JsonNode;

/** The topics whose producer is outside the application, for whatever takes their events in. */
@ApplicationScoped
public class ExternalTopics {
    private final Map<String, ExternalData> readers = new ConcurrentHashMap<>();

    @Inject
    Catalog catalog;

    /** The JSON Schema of each, by name. */
    public SortedMap<String, JsonNode> schemas() {
        SortedMap<String, JsonNode> schemas = new TreeMap<>();
        catalog.topics().stream()
                .filter(Topic::isExternal)
                .forEach(topic -> schemas.put(topic.name(), JsonSchema.of(topic, topic.version())));
        return schemas;
    }

    /** Whether the application declares it, as external or not. */
    public boolean isKnown(String topic) {
        return catalog.topic(topic).isPresent();
    }

    /**
     * Makes an event that can be fired.
     *
     * @throws IllegalArgumentException with what its record or the limits have against it
     */
    public DomainEvent read(String name, JsonNode data) {
        return readers.computeIfAbsent(
                        name,
                        key -> new ExternalData(
                                catalog.topic(key).filter(Topic::isExternal).orElseThrow()))
                .read(data);
    }
}
