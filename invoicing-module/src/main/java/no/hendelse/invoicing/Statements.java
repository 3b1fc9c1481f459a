package no.hendelse.invoicing;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import no.hendelse.bus.support.Json;

/** Native SQL with its parameters in order. */
@ApplicationScoped
class Statements {
    @Inject
    EntityManager entities;

    int update(String sql, Object... parameters) {
        return prepare(sql, parameters).executeUpdate();
    }

    /** The statement's one column, as text. */
    List<String> texts(String sql, Object... parameters) {
        List<?> rows = prepare(sql, parameters).getResultList();
        return rows.stream().map(String::valueOf).toList();
    }

    List<UUID> ids(String sql, Object... parameters) {
        return texts(sql, parameters).stream().map(UUID::fromString).toList();
    }

    /** The statement's one column is JSON text, with the record's fields. */
    <T extends Record> List<T> records(Class<T> type, String sql, Object... parameters) {
        return texts(sql, parameters).stream()
                .map(json -> Json.MAPPER.readValue(json, type))
                .toList();
    }

    Query prepare(String sql, Object... parameters) {
        Query query = entities.createNativeQuery(sql);
        for (int i = 0; i < parameters.length; i++) {
            query.setParameter(
                    i + 1, parameters[i] instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : parameters[i]);
        }
        return query;
    }
}
