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
import no.hendelse.bus.operations.ErasedPeople;

/** Fires the events that have not come before. */
@ApplicationScoped
class Publisher {
    @Inject
    Deduplication deduplication;

    @Inject
    ErasedPeople erased;

    @Inject
    Event<DomainEvent> events;

    /** The key stands for its source and id. */
    record Admitted(String key, ErasedPeople.Arrival arrival) {}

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
        List<DomainEvent> admitted = erased.withoutThem(batch.stream()
                .filter(event -> fresh.remove(event.key()))
                .map(Admitted::arrival)
                .toList());
        admitted.forEach(events::fire);
        return admitted.size();
    }
}
