package no.hendelse.it.faults.node;

import java.util.UUID;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

/** The nth event of its key. The token tells it from a rolled-back one that had the same number. */
@EventTopic(name = "faults.counted")
public record Counted(@Key String key, long n, UUID token) implements DomainEvent {}
