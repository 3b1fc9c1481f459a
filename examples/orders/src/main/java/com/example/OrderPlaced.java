package com.example;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;

@EventTopic(name = "order.placed")
record OrderPlaced(@Key UUID orderId, long cents, @Personal String email) implements DomainEvent {}
