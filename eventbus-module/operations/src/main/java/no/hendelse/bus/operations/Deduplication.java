package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import no.hendelse.bus.internal.intake.SeenIds;
import no.hendelse.bus.internal.store.Databases;

/** Remembers ids from outside, such as a provider's event ids, in the current environment. */
@ApplicationScoped
public class Deduplication {
    @Inject
    Databases databases;

    /**
     * Whether this source has not sent this id before. The id is used up only if the caller's transaction commits, and
     * a second caller with the same id waits for that.
     */
    @Transactional(Transactional.TxType.MANDATORY)
    public boolean isNew(String source, String id) {
        return !SeenIds.remember(databases.current(), source, List.of(id)).isEmpty();
    }
}
