package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.intake.ExternalData;
import tools.jackson.databind.JsonNode;

/** The topics whose producer is outside the application, for whatever takes their events in. */
@ApplicationScoped
public class ExternalTopics {
    private final Map<String, ExternalData> readers = new ConcurrentHashMap<>();

    @Inject
    Catalog catalog;

    /** In alphabetical order. */
    public List<String> names() {
        return catalog.topics().stream()
                .filter(Topic::isExternal)
                .map(Topic::name)
                .sorted()
                .toList();
    }

    public boolean isExternal(String topic) {
        return catalog.topic(topic).filter(Topic::isExternal).isPresent();
    }

    /** Whether the application declares it, as external or not. */
    public boolean isKnown(String topic) {
        return catalog.topic(topic).isPresent();
    }

    /**
     * Makes an event that can be fired.
     *
     * @param version that of the data's shape, as its sender names it. Empty for the current one
     * @throws IllegalArgumentException with what its record or the limits have against it
     */
    public DomainEvent read(String name, JsonNode data, String version) {
        return readers.computeIfAbsent(
                        name,
                        key -> new ExternalData(
                                catalog.topic(key).filter(Topic::isExternal).orElseThrow()))
                .read(data, version);
    }
}
