package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;

@EventTopic(
        name = "audit.gdpr.export_requested",
        producer = "audit",
        description = "A data subject asked for their data")
public record ExportRequested(@Key UUID requestId, @Personal String email) implements DomainEvent {}
