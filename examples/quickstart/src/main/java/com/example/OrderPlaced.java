package com.example;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

@EventTopic(name = "order.placed")
record OrderPlaced(@Key String item) implements DomainEvent {}
