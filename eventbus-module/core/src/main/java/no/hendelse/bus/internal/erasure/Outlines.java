package no.hendelse.bus.internal.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Outline;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.support.Json;

/**
 * The {@link Outline}s of every build that has run on this database. In a rolling deployment an old node can then
 * erase a new build's fields, and still leave the amounts that the new build needs.
 */
public final class Outlines {
    private static final Shape CONTEXT = new Shape("", 0);

    private static final String REGISTER =
            "insert into eventbus.outlines values (:topic, :version, :digest, :outline) on conflict (topic, version, digest) do update set started_at = default";

    private static final String STORED =
            "select outline from eventbus.outlines where topic = :topic and version = :version order by started_at desc, digest";

    private final Database database;

    /** This build's outlines, in the order of the topics' names. */
    private final Map<Shape, Outline> own = new LinkedHashMap<>();

    private final Map<Shape, List<Outline>> read = new HashMap<>();

    private record Shape(String topic, int version) {}

    /** An instance caches the outlines that it reads, so make a new instance for each erasure. */
    public Outlines(Database database, Catalog catalog) {
        this.database = database;
        catalog.context().ifPresent(context -> own.put(CONTEXT, Outline.of(context.shape())));
        for (Topic topic : catalog.topics()) {
            for (int version = 1; version <= topic.version(); version++) {
                own.put(
                        new Shape(topic.name(), version),
                        Outline.of(topic.shape(version).orElseThrow()));
            }
        }
    }

    /** Stores this build's outlines as a node starts. The order is fixed, or two starting nodes could deadlock. */
    public void register() {
        database.inTransaction(() -> database.sql(REGISTER).updateFor(own.entrySet(), (outline, sql) -> {
            Shape shape = outline.getKey();
            String json = outline.getValue().records().toString();
            sql.with("topic", shape.topic())
                    .with("version", shape.version())
                    .with("digest", UUID.nameUUIDFromBytes(json.getBytes(UTF_8)))
                    .with("outline", json);
        }));
    }

    List<Outline> ofTopic(String topic, int version) {
        return read.computeIfAbsent(new Shape(topic, version), this::load);
    }

    List<Outline> ofContext() {
        return read.computeIfAbsent(CONTEXT, this::load);
    }

    /** The outlines of the builds that have started on this database, the latest first. */
    public List<Outline> stored(String topic, int version) {
        return database.sql(STORED)
                .with("topic", topic)
                .with("version", version)
                .list(row -> new Outline(Json.MAPPER.readTree(row.getString(1))));
    }

    /** This build's outline comes first. */
    private List<Outline> load(Shape shape) {
        return Stream.concat(Stream.ofNullable(own.get(shape)), stored(shape.topic(), shape.version()).stream())
                .distinct()
                .toList();
    }
}
