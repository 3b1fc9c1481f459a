package no.hendelse.bus.internal.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.ContextModel;
import no.hendelse.bus.internal.catalog.Outline;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.support.Json;

/**
 * What all builds that have run on a database know of where personal data is. In a rolling deployment an old node can then
 * erase a new build's fields, and still leave the amounts that the new build needs.
 */
public final class Outlines {
    private static final Shape CONTEXT = new Shape("", 0);

    private static final String REGISTER =
            "insert into eventbus.outlines values (:topic, :version, :digest, :outline) on conflict do nothing";

    private static final String STORED =
            "select outline from eventbus.outlines where topic = :topic and version = :version order by digest";

    private final Database database;
    private final Catalog catalog;
    private final Map<Shape, List<Outline>> read = new HashMap<>();

    private record Shape(String topic, int version) {}

    /** It remembers what it has read, so make one for each erasure. */
    public Outlines(Database database, Catalog catalog) {
        this.database = database;
        this.catalog = catalog;
    }

    /** For a node that starts. In the order of the topics' names, or two nodes could wait for each other. */
    public void register() {
        List<Shape> shapes = new ArrayList<>(List.of(CONTEXT));
        catalog.topics()
                .forEach(topic -> IntStream.rangeClosed(1, topic.version())
                        .forEach(version -> shapes.add(new Shape(topic.name(), version))));
        shapes.removeIf(shape -> own(shape).isEmpty());
        database.inTransaction(() -> database.sql(REGISTER).updateFor(shapes, (shape, sql) -> {
            String json = own(shape).orElseThrow().records().toString();
            sql.with("topic", shape.topic())
                    .with("version", shape.version())
                    .with("digest", UUID.nameUUIDFromBytes(json.getBytes(UTF_8)))
                    .with("outline", json);
        }));
    }

    List<Outline> ofTopic(String topic, int version) {
        return of(new Shape(topic, version));
    }

    List<Outline> ofContext() {
        return of(CONTEXT);
    }

    /** This build's comes first. */
    private List<Outline> of(Shape shape) {
        return read.computeIfAbsent(
                shape,
                unread -> Stream.concat(
                                own(shape).stream(),
                                database
                                        .sql(STORED)
                                        .with("topic", shape.topic())
                                        .with("version", shape.version())
                                        .list(row -> new Outline(Json.MAPPER.readTree(row.getString(1))))
                                        .stream())
                        .distinct()
                        .toList());
    }

    private Optional<Outline> own(Shape shape) {
        Optional<Class<?>> record = shape.equals(CONTEXT)
                ? catalog.context().map(ContextModel::shape)
                : catalog.topic(shape.topic()).flatMap(topic -> topic.shape(shape.version()));
        return record.map(Outline::of);
    }
}
