package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.erasure.ErasedKeys;
import no.hendelse.bus.internal.erasure.Gate;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;

/**
 * Keeps a late event from outside from bringing back someone who has been erased. It knows their ids, a hash of each address,
 * and when they were erased. Call each method in the transaction whose work it guards.
 */
@ApplicationScoped
public class ErasedPeople {
    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    /** For an erasure that takes several transactions: until {@link #end}, and for at most an hour, every outside event with the address counts as old. */
    public void begin(String email) {
        Database database = databases.current();
        database.inTransaction(() -> new ErasedKeys(database).begin(email));
    }

    /** Ends the erasure that {@link #begin} began. The person's later events count as new, and are stored whole. */
    public void end(String email) {
        Database database = databases.current();
        database.inTransaction(() -> new ErasedKeys(database).end(email));
    }

    /** A provider's raw webhook, erased if it is older than a person's erasure or is about one of that person's old payments or sessions. */
    public DomainEvent webhookWithoutThem(DomainEvent webhook, Instant time) {
        return databases.call(database -> new Gate(database, catalog).admitRaw(new Gate.Arrival(webhook, time)));
    }
}
