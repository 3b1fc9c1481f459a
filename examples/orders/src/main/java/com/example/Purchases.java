package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.PersistenceContext;
import java.util.UUID;

@ApplicationScoped
class Purchases {
    @PersistenceContext
    EntityManager entities;

    void add(Purchase purchase) {
        entities.persist(purchase);
    }

    Purchase lock(UUID id) {
        return entities.find(Purchase.class, id.toString(), LockModeType.PESSIMISTIC_WRITE);
    }
}
