package com.example;

import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;

@Subscriber(value = "order-list", batch = 50)
class OrderList implements Rebuildable {
    @PersistenceContext
    EntityManager entities;

    @Inject
    CurrentCaller caller;

    @Handles(topics = "order.*")
    void on(DomainEvent event, Envelope envelope, Delivery delivery) {
        OrderRow row = entities.find(OrderRow.class, envelope.key());
        if (row == null) {
            row = new OrderRow(envelope.key(), caller.get().map(Caller::tenant).orElse(null));
        }
        row.moveTo(envelope.topic(), delivery.position());
        entities.merge(row);
    }

    @Override
    public void clear() {
        entities.createNativeQuery("truncate order_row").executeUpdate();
    }

    List<OrderRow> all() {
        return entities.createQuery("select r from OrderRow r order by r.position", OrderRow.class)
                .getResultList();
    }
}
