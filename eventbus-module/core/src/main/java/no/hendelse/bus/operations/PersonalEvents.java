package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.erasure.Erasure;
import no.hendelse.bus.internal.erasure.PersonId;
import no.hendelse.bus.internal.erasure.PersonSearch;
import no.hendelse.bus.internal.erasure.RunningHandlers;
import no.hendelse.bus.internal.store.Databases;

/** Finds and erases what the bus has stored about one person. An erasure is the one change that a stored event can have. */
@ApplicationScoped
public class PersonalEvents {
    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    /** An id of the person's, and the name that it has as the key of their events. A thread or a tenant may have the same id. */
    public record Key(String field, String value) {}

    /**
     * The events that have the address or one of the person's keys in them or in their context, and the providers' raw
     * events whose key is one of the person's keys, or a reference in one of the person's events.
     *
     * @param keys such as the ids of their bookings
     */
    public <T> List<T> about(String email, Collection<Key> keys, Function<Envelope, T> view) {
        return databases.call(database -> PersonSearch.find(database, catalog, email, ids(keys)).stream()
                .map(view)
                .collect(Collectors.toList()));
    }

    /**
     * Erases the {@link Personal} parts and the error texts of the events that {@link #about} finds, in the caller's transaction. The events can still be
     * delivered, replayed and backfilled. Waits for the handlers that are running on the events, and also erases what those handlers fire.
     * Outside events from before the erasure are erased as they arrive.
     *
     * @param names texts besides the address, such as the person's name, to remove from all error texts and operators' reasons
     * @return whether any event still had personal data
     */
    public boolean erase(String email, Collection<Key> keys, Collection<String> names) {
        return databases.call(database -> new Erasure(database, catalog, email, ids(keys)).run(names));
    }

    /**
     * Returns when the handlers that are running now have ended, on all nodes. A handler may be copying the person from one of
     * your tables to another, so call this after you have erased your tables, and then erase the tables once more. Call it
     * from one serial subscriber, since two handlers that call it would wait for each other.
     */
    public void awaitRunningHandlers() {
        databases.call(database -> {
            new RunningHandlers(database).awaitAll();
            return true;
        });
    }

    private static List<PersonId> ids(Collection<Key> keys) {
        return keys.stream().map(key -> new PersonId(key.field(), key.value())).toList();
    }
}
