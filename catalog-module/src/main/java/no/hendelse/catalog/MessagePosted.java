package no.hendelse.catalog;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;

/** The text stays with the messaging service. */
@EventTopic(
        name = "message.posted",
        producer = "messaging",
        external = true,
        description = "A new message between a citizen and a case officer")
public record MessagePosted(
        @Key String threadId,
        @Tenant String tenantId,
        @Personal String recipientEmail) implements DomainEvent {}
