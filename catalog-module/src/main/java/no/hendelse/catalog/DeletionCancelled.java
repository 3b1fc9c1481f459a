package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

@EventTopic(
        name = "audit.gdpr.deletion_cancelled",
        producer = "audit",
        description = "A planned erasure will not happen")
public record DeletionCancelled(@Key UUID requestId) implements DomainEvent {}
