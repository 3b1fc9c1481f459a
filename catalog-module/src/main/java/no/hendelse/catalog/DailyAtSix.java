package no.hendelse.catalog;

import java.time.Instant;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;

@EventTopic(
        name = "cron.daily.06_00",
        producer = "the bus",
        description = "Once a day at 06:00 UTC",
        cron = "0 6 * * *")
public record DailyAtSix(Instant dueAt) implements DomainEvent {}
