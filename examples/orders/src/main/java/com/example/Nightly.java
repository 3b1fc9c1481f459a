package com.example;

import java.time.Instant;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;

@EventTopic(name = "shop.nightly", cron = "0 2 * * *", zone = "Europe/Oslo")
record Nightly(Instant dueAt) implements DomainEvent {}
