package no.hendelse.it.redeploy;

import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;

/** The topics, which every build in {@link RedeployIT} has. */
public final class Billed {
    private Billed() {}

    @EventTopic(name = "bill.invoiced")
    public record Invoiced(@Key String bill) implements DomainEvent {}

    @EventTopic(name = "bill.overdue")
    public record Overdue(@Key String bill) implements DomainEvent {}

    @EventTopic(name = "bill.credited")
    public record Credited(@Key String bill) implements DomainEvent {}
}
