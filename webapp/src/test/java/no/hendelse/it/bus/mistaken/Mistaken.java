package no.hendelse.it.bus.mistaken;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;

@ApplicationScoped
public class Mistaken {
    record NoTopic() implements DomainEvent {}

    @EventTopic(name = "Order Placed")
    record BadName() implements DomainEvent {}

    @EventTopic(name = "fine")
    record Fine() implements DomainEvent {}

    @Inject
    Event<NoTopic> events;

    @Handles
    void on(Fine event) {}
}
