package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.UUID;

@ApplicationScoped
class Orders {
    @Inject
    Purchases purchases;

    @Inject
    Event<OrderPlaced> placed;

    @Transactional
    UUID place(long cents, String email) {
        UUID id = UUID.randomUUID();
        purchases.add(new Purchase(id));
        placed.fire(new OrderPlaced(id, cents, email));
        return id;
    }
}
