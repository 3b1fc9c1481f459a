package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.erasure.Gate;
import no.hendelse.bus.internal.intake.SeenIds;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import org.jspecify.annotations.Nullable;

/** Fires events from outside in the current environment: each only once, and without the people who have been erased since. */
@ApplicationScoped
public class Intake {
    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    @Inject
    ErasedPeople erased;

    @Inject
    Event<DomainEvent> events;

    /** An outside event, the id that all its copies share, and when the event happened. */
    public record Arrival(String id, DomainEvent event, Instant time) {}

    /** Fires the events whose ids this source has not sent before, and returns how many. */
    @Transactional
    public int fireNew(String source, List<Arrival> batch) {
        Database database = databases.current();
        Set<String> unseen = SeenIds.remember(
                database, source, batch.stream().map(Arrival::id).toList());
        // Removing the id passes over a second copy in the same batch.
        List<Gate.Arrival> fresh = batch.stream()
                .filter(arrival -> unseen.remove(arrival.id()))
                .map(arrival -> new Gate.Arrival(arrival.event(), arrival.time()))
                .toList();
        new Gate(database, catalog).admit(fresh).forEach(events::fire);
        return fresh.size();
    }

    /** Fires a provider's raw event, if the webhook has brought one and its id is new. Returns whether the id is new. */
    @Transactional
    public boolean fireWebhook(String source, String id, @Nullable DomainEvent event, Instant time) {
        boolean isNew =
                !SeenIds.remember(databases.current(), source, List.of(id)).isEmpty();
        if (isNew && event != null) {
            events.fire(erased.webhookWithoutThem(event, time));
        }
        return isNew;
    }
}
