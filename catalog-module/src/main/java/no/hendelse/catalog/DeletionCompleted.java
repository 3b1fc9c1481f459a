package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

@EventTopic(
        name = "audit.gdpr.deletion_completed",
        producer = "audit",
        description = "Every module has erased a data subject")
public record DeletionCompleted(@Key UUID requestId) implements DomainEvent {}
