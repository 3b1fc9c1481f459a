package com.example;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;

@EventTopic(name = "message.posted")
public record MessagePosted(
        @Key String threadId,
        @Tenant String tenantId,
        @Personal String recipientEmail) implements DomainEvent {}
