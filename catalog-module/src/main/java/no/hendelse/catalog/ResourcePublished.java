package no.hendelse.catalog;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;

@EventTopic(
        name = "resource.published",
        producer = "resources",
        external = true,
        description = "A venue or an event went on the marketplace")
public record ResourcePublished(
        @Key String resourceId, @Tenant String tenantId, String title) implements DomainEvent {}
