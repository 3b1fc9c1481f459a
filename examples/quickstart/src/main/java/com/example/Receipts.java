package com.example;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;

@Subscriber("receipts")
class Receipts {
    private final List<String> sent = new CopyOnWriteArrayList<>();

    @Handles
    void on(OrderPlaced order) {
        sent.add("Thank you for the " + order.item());
    }

    String sent() {
        return String.join("\n", sent) + "\n";
    }
}
