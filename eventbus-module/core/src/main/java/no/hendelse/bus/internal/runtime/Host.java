package no.hendelse.bus.internal.runtime;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.Optional;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.bridge.Mapping;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.delivery.PersistenceContexts;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.outbox.Outbox;
import no.hendelse.bus.internal.telemetry.Tracing;

/** What the engines need from the application around them. */
@Dependent
class Host {
    @Inject
    Catalog catalog;

    @Inject
    Outbox outbox;

    @Inject
    RequestScope requestScope;

    @Inject
    PersistenceContexts persistence;

    @Inject
    Outlets outlets;

    @Inject
    Tracing tracing;

    @Inject
    Event<DeadLetter> deadLetters;

    @Inject
    Instance<Mapping> mappings;

    Optional<Mapping> mappingOf(String bridge) {
        return mappings.stream()
                .filter(mapping -> mapping.bridge().strip().equalsIgnoreCase(bridge))
                .reduce((one, other) -> {
                    throw new IllegalStateException(
                            "Two beans are a Mapping for the bridge " + bridge + ". Merge them");
                });
    }

    void tell(DeadLetter letter) {
        requestScope.call(() -> {
            deadLetters.fire(letter);
            return true;
        });
    }
}
