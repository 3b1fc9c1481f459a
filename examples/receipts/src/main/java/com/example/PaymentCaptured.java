package com.example;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;

@EventTopic(name = "payment.captured", external = true)
public record PaymentCaptured(@Key UUID bookingId, @Tenant String tenantId, UUID paymentId, Money amount)
        implements DomainEvent {
    public record Money(long minor, String currency) {}
}
