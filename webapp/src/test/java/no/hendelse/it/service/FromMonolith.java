package no.hendelse.it.service;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.webhooks.StandardWebhookProvider;
import tools.jackson.databind.JsonNode;

@ApplicationScoped
class FromMonolith extends StandardWebhookProvider {
    @EventTopic(name = "sale.made")
    record Sale(@Key String bookingId, String tenantId) implements DomainEvent {}

    @Override
    public String name() {
        return "monolith";
    }

    @Override
    protected Optional<DomainEvent> event(JsonNode body) {
        return body.path("type").asString("").equals("payment.captured")
                ? Optional.of(new Sale(
                        body.at("/data/bookingId").asString(),
                        body.at("/data/tenantId").asString()))
                : Optional.empty();
    }
}
