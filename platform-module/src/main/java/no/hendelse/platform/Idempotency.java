package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import no.hendelse.bus.support.Json;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** Makes a creating POST safe to repeat under one {@code Idempotency-Key}. */
@ApplicationScoped
public class Idempotency {
    /** A second request with the key waits here until the first has committed or rolled back. */
    private static final String TAKE = """
            insert into platform.idempotency_keys (key, request_hash, created_id)
            values (?1, sha256(convert_to(?2, 'UTF8')), ?3)
            on conflict do nothing""";

    private static final String EARLIER = """
            select created_id::text from platform.idempotency_keys
            where key = ?1 and request_hash = sha256(convert_to(?2, 'UTF8'))""";

    @Inject
    EntityManager entities;

    /**
     * Returns the id of what this key created, having created it unless an earlier request did.
     *
     * @param command what was asked for; a key that comes again with another command is refused
     */
    @Transactional
    public UUID once(@Nullable String header, Record command, Consumer<UUID> create) {
        UUID id = UUID.randomUUID();
        Optional<String> key = Input.optional("Idempotency-Key", header);
        String request = command.getClass().getSimpleName() + Json.MAPPER.writeValueAsString(command);
        if (key.isEmpty()
                || entities.createNativeQuery(TAKE)
                                .setParameter(1, key.get())
                                .setParameter(2, request)
                                .setParameter(3, id)
                                .executeUpdate()
                        == 1) {
            create.accept(id);
            return id;
        }
        List<?> earlier = entities.createNativeQuery(EARLIER)
                .setParameter(1, key.get())
                .setParameter(2, request)
                .getResultList();
        if (earlier.isEmpty()) {
            throw new Problem(422, "Idempotency-Key was used before, for a different request");
        }
        return UUID.fromString((String) earlier.get(0));
    }
}
