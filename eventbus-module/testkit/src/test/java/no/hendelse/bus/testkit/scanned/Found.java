package no.hendelse.bus.testkit.scanned;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;

@EventTopic(name = "found")
record Found() implements DomainEvent {}
