package no.hendelse.cloudevents;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.operations.Deduplication;

/** Fires the events that have not come before. */
@ApplicationScoped
class Publisher {
    @Inject
    Deduplication deduplication;

    @Inject
    Event<DomainEvent> events;

    /** The key stands for its source and id. */
    record Admitted(String key, DomainEvent event) {}

    /** Returns how many were new. */
    @Transactional
    int publish(List<Admitted> batch) {
        // In one order, or two batches with the same events could wait for each other.
        Set<String> fresh = batch.stream()
                .map(Admitted::key)
                .distinct()
                .sorted()
                .filter(key -> deduplication.isNew("cloudevents", key))
                .collect(Collectors.toCollection(HashSet::new));
        int count = fresh.size();
        batch.stream()
                .filter(admitted -> fresh.remove(admitted.key()))
                .forEach(admitted -> events.fire(admitted.event()));
        return count;
    }
}
