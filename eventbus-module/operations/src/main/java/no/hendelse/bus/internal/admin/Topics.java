package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.intake.JsonSchema;
import no.hendelse.bus.operations.Counts;
import no.hendelse.bus.operations.Workload;
import no.hendelse.bus.operations.Workloads;
import tools.jackson.databind.JsonNode;

/** The catalog, and the state of each topic. */
@ApplicationScoped
public class Topics {
    @Inject
    Catalog catalog;

    @Inject
    Workloads workloads;

    /** By name: the topics of this build, and any other that still has a subscription or unsettled work. */
    public List<TopicStatus> all() {
        return all(workloads.now());
    }

    /** The same, from counts that the caller has already. */
    public List<TopicStatus> all(Workload workload) {
        Map<String, Counts> counts = new TreeMap<>(workload.by(Workload.Load::topic));
        catalog.topics().forEach(topic -> counts.putIfAbsent(topic.name(), Counts.NONE));
        Map<String, List<String>> subscribers = workload.loads().stream()
                .filter(Workload.Load::subscribed)
                .collect(Collectors.groupingBy(
                        Workload.Load::topic, Collectors.mapping(Workload.Load::subscriber, Collectors.toList())));
        return counts.entrySet().stream()
                .map(entry -> {
                    Optional<Topic> topic = catalog.topic(entry.getKey());
                    return new TopicStatus(
                            entry.getKey(),
                            topic.map(Topic::producer).orElse(""),
                            topic.map(Topic::description).orElse("Not declared in this build"),
                            topic.filter(Topic::isJob).isPresent(),
                            subscribers.getOrDefault(entry.getKey(), List.of()),
                            entry.getValue());
                })
                .toList();
    }

    /** Whether its producer is outside the application. */
    public boolean isExternal(String topic) {
        return catalog.topic(topic).filter(Topic::isExternal).isPresent();
    }

    /** The JSON Schema of its current version, if this build has the topic. */
    public Optional<JsonNode> schema(String topic) {
        return catalog.topic(KnownNames.normal(topic)).map(known -> JsonSchema.of(known, known.version()));
    }
}
