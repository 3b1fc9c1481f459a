package no.hendelse.catalog;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Tenant;

@EventTopic(name = "payout.completed", producer = "ledger", description = "A tenant has been paid")
public record PayoutCompleted(
        @Key UUID payoutId,
        @Tenant String tenantId,
        Money amount,
        @Reference String bankReference) implements DomainEvent {}
