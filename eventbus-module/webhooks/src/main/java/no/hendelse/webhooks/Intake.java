package no.hendelse.webhooks;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.operations.Deduplication;
import no.hendelse.bus.operations.ErasedPeople;

/** Stores a verified webhook as an event, unless a copy of it is stored already. */
@ApplicationScoped
class Intake {
    @Inject
    Deduplication deduplication;

    @Inject
    ErasedPeople erased;

    @Inject
    Event<DomainEvent> events;

    /** Returns whether it was new. */
    @Transactional
    boolean store(String provider, WebhookProvider.Received received) {
        boolean isNew = deduplication.isNew("webhook." + provider, received.deduplicationKey());
        Optional.ofNullable(received.event())
                .filter(event -> isNew)
                .map(event -> erased.webhookWithoutThem(event, requireNonNullElse(received.time(), Instant.EPOCH)))
                .ifPresent(events::fire);
        return isNew;
    }
}
