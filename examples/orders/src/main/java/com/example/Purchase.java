package com.example;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.UUID;

/** How far an order has come. */
@Entity
public class Purchase {
    @Id
    private String id;

    private boolean paid;
    private boolean reserved;
    private boolean cancelled;

    protected Purchase() {}

    Purchase(UUID id) {
        this.id = id.toString();
    }

    UUID id() {
        return UUID.fromString(id);
    }

    void pay() {
        paid = true;
    }

    void reserve() {
        reserved = true;
    }

    void cancel() {
        cancelled = true;
    }

    boolean isPaid() {
        return paid;
    }

    boolean isReserved() {
        return reserved;
    }

    boolean isCancelled() {
        return cancelled;
    }

    boolean isReady() {
        return paid && reserved && !cancelled;
    }
}
