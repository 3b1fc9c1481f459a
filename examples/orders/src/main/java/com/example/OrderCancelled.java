package com.example;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

@EventTopic(name = "order.cancelled")
record OrderCancelled(@Key UUID orderId) implements DomainEvent {}
