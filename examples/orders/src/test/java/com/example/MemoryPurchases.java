package com.example;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

class MemoryPurchases extends Purchases {
    private final Map<UUID, Purchase> byId = new HashMap<>();
    boolean broken;

    @Override
    void add(Purchase purchase) {
        byId.put(purchase.id(), purchase);
    }

    @Override
    Purchase lock(UUID id) {
        if (broken) {
            throw new IllegalStateException("A bug");
        }
        return byId.get(id);
    }
}
