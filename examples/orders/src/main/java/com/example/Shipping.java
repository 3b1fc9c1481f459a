package com.example;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Throttled;

@Subscriber(value = "shipping", retries = "10s,1m,1h", timeout = "20s", rate = "5/s", breaker = 3)
class Shipping {
    @Inject
    Carrier carrier;

    @Inject
    Event<OrderShipped> shipped;

    @Handles(external = true)
    Completion on(OrderReady order, Delivery delivery) throws Exception {
        if (delivery.backfill()) {
            // History must not ship an order again.
            return () -> {};
        }
        int status = carrier.book(order.orderId(), delivery.id());
        return switch (status) {
            case 204 -> () -> shipped.fire(new OrderShipped(order.orderId()));
            case 429 -> throw new Throttled(Duration.ofSeconds(1), "The carrier is busy");
            case 400 -> throw new PermanentFailure("The carrier refuses the order");
            default -> throw new IOException("The carrier answered " + status);
        };
    }
}
