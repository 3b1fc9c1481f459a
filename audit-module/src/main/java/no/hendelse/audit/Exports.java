package no.hendelse.audit;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import no.hendelse.bus.support.Json;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ObjectNode;

/** The parts of exports. They stay JSON text from the module to the answer, since a tree of it takes several times the room. */
@ApplicationScoped
class Exports {
    @Inject
    EntityManager entities;

    void add(UUID requestId, String name, Object part) {
        entities.createNativeQuery("insert into audit.export_parts values (?1, ?2, ?3) on conflict do nothing")
                .setParameter(1, requestId)
                .setParameter(2, name)
                .setParameter(3, Json.MAPPER.writeValueAsString(part))
                .executeUpdate();
    }

    void forget(UUID requestId) {
        entities.createNativeQuery("delete from audit.export_parts where request_id = ?1")
                .setParameter(1, requestId)
                .executeUpdate();
    }

    /** Writes the request as JSON, with its parts as {@code data} if it is completed and has any. */
    @Transactional
    void write(SubjectRequest.View request, OutputStream out) {
        List<?> names = request.completedAt() == null
                ? List.of()
                : entities.createNativeQuery("select name from audit.export_parts where request_id = ?1 order by 1")
                        .setParameter(1, request.id())
                        .getResultList();
        if (names.isEmpty()) {
            Json.MAPPER.writeValue(out, request);
            return;
        }
        try (JsonGenerator json = Json.MAPPER.createGenerator(out)) {
            json.writeStartObject();
            Json.MAPPER.<ObjectNode>valueToTree(request).without("data").forEachEntry(json::writePOJOProperty);
            json.writeObjectPropertyStart("data");
            for (Object name : names) {
                json.writeName((String) name).writeRawValue((String) entities.createNativeQuery(
                                "select json from audit.export_parts where request_id = ?1 and name = ?2")
                        .setParameter(1, request.id())
                        .setParameter(2, name)
                        .getSingleResult());
            }
            json.writeEndObject().writeEndObject();
        }
    }
}
