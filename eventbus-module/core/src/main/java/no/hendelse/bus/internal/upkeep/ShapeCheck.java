package no.hendelse.bus.internal.upkeep;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Outline;
import no.hendelse.bus.internal.catalog.RenamedField;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.erasure.Outlines;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventSteps;
import no.hendelse.bus.spi.Sql;

/**
 * Refuses a build in which a record has renamed a field, and kept the version that stored events have. Those events would arrive
 * with null in that field. A record's shape is checked until a node has started with it.
 */
public record ShapeCheck(Database database, Catalog catalog, Outlines outlines) {
    private static final int SAMPLE = 20;

    /** To learn that no event has a rare record, all the topic's events must be read. */
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** For a shape that no build has recorded, as none did before outlines were stored. */
    private static final String NEWEST = """
            select payload from (select version, payload from eventbus.outbox_events where topic = :topic order by seq desc limit :limit) newest
            where version = :version""";

    private static final String WITH_FIELDS = """
            select payload from eventbus.outbox_events
            where topic = :topic and version = :version and seq > :after and seq <= :last
              and not exists (select from unnest(:fields::text[]) field where strpos(payload, '"' || field || '":') = 0)
            limit :limit""";

    /** Call this before the build's outlines are stored. */
    public void run() {
        database.inNewTransaction(PATIENCE, abort -> {
            for (Topic topic : catalog.topics()) {
                IntStream.rangeClosed(1, topic.version()).forEach(version -> check(topic, version));
            }
            return true;
        });
    }

    private void check(Topic topic, int version) {
        Class<?> shape = topic.shape(version).orElseThrow();
        Outline own = Outline.of(shape);
        List<Outline> earlier = outlines.stored(topic.name(), version);
        if (earlier.stream()
                .anyMatch(
                        known -> known.records().toString().equals(own.records().toString()))) {
            return;
        }
        renameIn(topic, version, shape, earlier).ifPresent(finding -> {
            throw new IllegalStateException(
                    shape.getName() + " does not fit the events of " + topic.name() + " version " + version + " in the "
                            + database.environment().id() + " database. " + finding
                            + (version == topic.version()
                                    ? ". Or raise the version to " + (version + 1) + ", and add an @Upcasts(from = "
                                            + version + ") method that takes the old record"
                                    : ""));
        });
    }

    private Optional<String> renameIn(Topic topic, int version, Class<?> shape, List<Outline> earlier) {
        Set<String> dropped = new HashSet<>();
        earlier.forEach(outline -> dropped.addAll(outline.fieldNames()));
        earlier.stream().findFirst().ifPresent(last -> dropped.removeAll(last.fieldNames()));
        Set<Set<String>> changed =
                earlier.stream().flatMap(Outline::fieldsOfEachRecord).collect(Collectors.toSet());
        Outline.of(shape).fieldsOfEachRecord().forEach(changed::remove);
        RenamedField renamed = new RenamedField(shape, dropped);
        List<String> newest = sql(NEWEST, topic, version).list(row -> row.getString(1));
        // One unreadable event among readable ones is a broken event, and no earlier shape.
        boolean noneIsReadable =
                newest.stream().allMatch(payload -> renamed.requiredIn(payload).isPresent());
        Stream<Optional<String>> inNewest = newest.stream().map(noneIsReadable ? renamed::requiredIn : renamed::in);
        Stream<Optional<String>> inChanged = changed.stream()
                .flatMap(fields -> withFields(topic, version, fields).stream())
                .map(payload -> renamed.in(payload).or(() -> renamed.requiredIn(payload)));
        return Stream.concat(inNewest, inChanged).flatMap(Optional::stream).findFirst();
    }

    /** Some events that have all these fields, however rare such events are. */
    private List<String> withFields(Topic topic, int version, Set<String> fields) {
        List<String> found = new ArrayList<>();
        EventSteps.forEach(database, sql(WITH_FIELDS, topic, version).with("fields", fields), step -> {
            if (found.size() < SAMPLE) {
                found.addAll(step.list(row -> row.getString(1)));
            }
        });
        return found;
    }

    private Sql sql(String statement, Topic topic, int version) {
        return database.sql(statement)
                .with("topic", topic.name())
                .with("version", version)
                .with("limit", SAMPLE);
    }
}
