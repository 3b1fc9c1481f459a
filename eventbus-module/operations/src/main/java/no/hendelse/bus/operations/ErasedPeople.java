package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.erasure.ErasedKeys;
import no.hendelse.bus.internal.erasure.Gate;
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

    /** An outside event, and when it happened. */
    public record Arrival(DomainEvent event, Instant time) {}

    /** For an erasure that takes several transactions: until {@link #end}, and for at most an hour, every outside event with the address counts as old. */
    public void begin(String email) {
        databases.call(database -> {
            new ErasedKeys(database).begin(email);
            return true;
        });
    }

    /** What the person does from now on is new, and is stored. */
    public void end(String email) {
        databases.call(database -> {
            new ErasedKeys(database).end(email);
            return true;
        });
    }

    /** Each event as it is, or as an erasure would have left it if it is older than that. */
    public List<DomainEvent> withoutThem(List<Arrival> events) {
        return databases.call(database -> new Gate(database, catalog)
                .admit(events.stream()
                        .map(arrival -> new Gate.Arrival(arrival.event(), arrival.time()))
                        .toList()));
    }

    /** The same for a provider's raw webhook, which is also erased if it is about one of their old payments or sessions. */
    public DomainEvent webhookWithoutThem(DomainEvent webhook, Instant time) {
        return databases.call(database -> new Gate(database, catalog).admitRaw(new Gate.Arrival(webhook, time)));
    }
}
