package com.example;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A line in the list of orders. */
@Entity
@Table(name = "order_row")
public class OrderRow {
    @Id
    private String id;

    private String tenant;
    private String status;
    private long position;

    protected OrderRow() {}

    OrderRow(String id, String tenant) {
        this.id = id;
        this.tenant = tenant;
    }

    /** An event that the row has had already, as in a backfill, changes nothing. */
    void moveTo(String newStatus, long newPosition) {
        if (newPosition > position) {
            status = newStatus;
            position = newPosition;
        }
    }

    String line() {
        return id + " " + tenant + " " + status;
    }
}
