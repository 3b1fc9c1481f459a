package no.hendelse.platform;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Function;
import no.hendelse.bus.BusStarting;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.bus.support.Durations;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.support.Setting;
import tools.jackson.databind.JsonNode;

/** Makes a kind of the console's warnings from a query, and counts and pages them. */
@ApplicationScoped
public class WarningQueries {

    private static final Setting PATIENCE = Setting.named("warn.after");

    private static final String PART = """
            select n, to_json(w)::text
            from (select count(*) over () as n, w from (%s) w where ?1 in ('', search) or lower(?1) in (search, to_json(w) ->> 'id')
                  order by since, w offset ?2 limit ?3) part""";

    @Inject
    Rows rows;

    /** One row of a query. */
    public record Row(JsonNode columns) {

        public String text(String column) {
            return columns.required(column).asString("");
        }

        public long number(String column) {
            return columns.required(column).asLong();
        }

        public Instant since() {
            return OffsetDateTime.parse(text("since")).toInstant();
        }

        public Warnings.Warning warning(String text, Warnings.Remedy... remedies) {
            return warning(text, List.of(remedies));
        }

        public Warnings.Warning warning(String text, List<Warnings.Remedy> remedies) {
            return new Warnings.Warning(text, columns.required("search").stringValue(null), since(), remedies);
        }
    }

    void check(@Observes BusStarting start) {
        overdue();
    }

    /** SQL for the moment before which something unfinished has taken too long. */
    public static String overdue() {
        return "now() - interval '"
                + PATIENCE.find(Durations::parse).orElse(Duration.ofDays(3)).toSeconds() + " seconds'";
    }

    /** The query has a row for each warning, with at least the columns {@code search}, a text, and {@code since}, a time. A search also finds a warning by a column {@code id}. */
    public WarningKinds.Kind kind(String id, String title, String query, Function<Row, Warnings.Warning> warning) {
        return new WarningKinds.Kind(id, title, part -> rows.read(PART.formatted(query), part, warning));
    }

    /** Reads in a transaction, which a call within one bean would not begin. */
    @ApplicationScoped
    static class Rows {

        @Inject
        EntityManager entities;

        @Transactional
        WarningKinds.Found read(String query, WarningKinds.Part part, Function<Row, Warnings.Warning> warning) {
            List<?> found = entities.createNativeQuery(query)
                    .setParameter(1, requireNonNullElse(part.search(), ""))
                    .setParameter(2, part.skip())
                    .setParameter(3, part.limit())
                    .getResultList();
            List<Object[]> rows = found.stream().map(Object[].class::cast).toList();
            List<Warnings.Warning> warnings = rows.stream()
                    .map(row -> warning.apply(new Row(Json.MAPPER.readTree((String) row[1]))))
                    .toList();
            // A remedy runs in this transaction, and must read its entities anew under its lock.
            entities.clear();
            return new WarningKinds.Found(rows.isEmpty() ? 0 : (Long) rows.get(0)[0], warnings);
        }
    }
}
