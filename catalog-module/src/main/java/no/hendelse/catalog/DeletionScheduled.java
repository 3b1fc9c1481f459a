package no.hendelse.catalog;

import java.time.Instant;
import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;

@EventTopic(
        name = "audit.gdpr.deletion_scheduled",
        producer = "audit",
        description = "An erasure is planned, after a grace period")
public record DeletionScheduled(
        @Key UUID requestId, @Personal String email, Instant dueAt) implements DomainEvent {}
