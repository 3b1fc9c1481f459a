package no.hendelse.console.pages;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.bus.internal.admin.TopicStatus;
import no.hendelse.bus.internal.admin.Topics;
import no.hendelse.bus.operations.Activity;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The topics, one of them with its schema, and a map of which module feeds which. */
@Named("hendelseCatalog")
@RequestScoped
public class CatalogPage extends ConsolePage<CatalogPage.View> {
    @Inject
    Topics topics;

    @Inject
    Activity activity;

    @Inject
    Links links;

    /** {@code chosen} is the topic in the URL, if it has one. {@code feeds} says in words what the map shows. */
    public record View(List<Row> topics, @Nullable Chosen chosen, Diagram map, List<Feed> feeds) {}

    public record Chosen(Row row, List<SchemaFields.Field> fields, String schema) {}

    public record Feed(String producer, List<String> subscribers) {}

    public record Row(TopicStatus topic, long volume) {}

    @Override
    View load() {
        List<TopicStatus> all = topics.all();
        Map<String, Long> volumes = activity.volumes();
        Optional<String> producer = Parameters.find("producer");
        Optional<String> subscriber = Parameters.find("subscriber");
        List<TopicStatus> shown = all.stream()
                .filter(topic -> producer.map(producerOf(topic)::equals).orElse(true))
                .filter(topic -> subscriber.map(topic.subscribers()::contains).orElse(true))
                .toList();
        Function<TopicStatus, Row> row = topic -> new Row(topic, volumes.getOrDefault(topic.topic(), 0L));
        Map<String, Map<String, List<String>>> feeds = feeds(shown);
        return new View(
                shown.stream().map(row).toList(),
                Parameters.find("topic").map(name -> chosen(name, all, row)).orElse(null),
                map(feeds),
                feeds.entrySet().stream()
                        .map(fed -> new Feed(
                                fed.getKey(), List.copyOf(fed.getValue().keySet())))
                        .toList());
    }

    /** A topic that only an earlier build declared has no schema. */
    private Chosen chosen(String name, List<TopicStatus> all, Function<TopicStatus, Row> row) {
        TopicStatus topic = all.stream()
                .filter(known -> known.topic().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("This build has no topic " + name + "."));
        Optional<JsonNode> schema = topics.schema(name);
        return new Chosen(
                row.apply(topic),
                schema.map(SchemaFields::of).orElse(List.of()),
                schema.map(JsonNode::toPrettyString).orElse(""));
    }

    /** By producer and subscriber, the topics between the two. */
    private static Map<String, Map<String, List<String>>> feeds(List<TopicStatus> shown) {
        Map<String, Map<String, List<String>>> feeds = new TreeMap<>();
        shown.forEach(topic -> topic.subscribers().stream()
                .filter(subscriber -> !Endpoints.isEndpoint(subscriber))
                .forEach(subscriber -> feeds.computeIfAbsent(producerOf(topic), key -> new TreeMap<>())
                        .computeIfAbsent(subscriber, key -> new ArrayList<>())
                        .add(topic.topic())));
        return feeds;
    }

    /** Producers on the left and subscribers on the right, so that modules which feed each other need no loop. */
    private Diagram map(Map<String, Map<String, List<String>>> feeds) {
        Diagram diagram = new Diagram(200, 300);
        Map<String, Diagram.Box> left = column(diagram, 0, "producer", feeds.keySet());
        Map<String, Diagram.Box> right = column(
                diagram,
                1,
                "subscriber",
                feeds.values().stream()
                        .flatMap(fed -> fed.keySet().stream())
                        .collect(Collectors.toCollection(TreeSet::new)));
        feeds.forEach((producer, fed) -> fed.forEach((subscriber, names) -> diagram.connect(
                requireNonNull(left.get(producer)),
                requireNonNull(right.get(subscriber)),
                producer + " feeds " + subscriber + ": " + String.join(", ", names))));
        return diagram;
    }

    private Map<String, Diagram.Box> column(Diagram diagram, int column, String role, Set<String> names) {
        Map<String, Diagram.Box> boxes = new HashMap<>();
        int y = 0;
        for (String name : names) {
            Diagram.Box box = diagram.add(column, y, name, links.to("catalog", role, name), "", List.of());
            boxes.put(name, box);
            y = box.nextY();
        }
        return boxes;
    }

    private static String producerOf(TopicStatus topic) {
        return topic.producer().isEmpty() ? "unnamed" : topic.producer();
    }
}
