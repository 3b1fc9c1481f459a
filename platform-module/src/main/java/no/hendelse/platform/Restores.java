package no.hendelse.platform;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Notices that the database is a restored backup or a promoted replica. It may then lack payouts that the bank has made, and
 * invoices that buyers have got. So no money or invoice goes out until an operator has compared the books with the bank.
 */
@ApplicationScoped
public class Restores {

    private static final String NOTICE = """
            update platform.known_database set changed_at = now() where changed_at is null and identity <> platform.database_identity()""";

    private static final String SINCE =
            "select (extract(epoch from changed_at) * 1000)::bigint from platform.known_database where changed_at is not null";

    private static final String COMPARED = """
            update platform.known_database set identity = platform.database_identity(), changed_at = null
            where changed_at is not null or identity <> platform.database_identity()""";

    @Inject
    EntityManager entities;

    /** When the restore was first noticed, if no operator has compared the books since. */
    @Transactional
    public Optional<Instant> uncomparedSince() {
        entities.createNativeQuery(NOTICE).executeUpdate();
        List<?> since = entities.createNativeQuery(SINCE).getResultList();
        return since.stream().findFirst().map(millis -> Instant.ofEpochMilli((Long) millis));
    }

    /** In the caller's transaction. Returns false if nothing waited for it. */
    public boolean markCompared() {
        return entities.createNativeQuery(COMPARED).executeUpdate() > 0;
    }
}
