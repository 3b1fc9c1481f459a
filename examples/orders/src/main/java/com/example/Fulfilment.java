package com.example;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.time.Duration;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;

@Subscriber("fulfilment")
class Fulfilment {
    @Inject
    Purchases purchases;

    @Inject
    EventBus bus;

    @Inject
    Event<DomainEvent> events;

    @Handles
    void on(OrderPlaced order, Envelope envelope) {
        bus.enqueue(new Deadline(order.orderId()), envelope.createdAt().plus(Duration.ofMinutes(30)));
    }

    @Handles
    void on(PaymentCaptured payment) {
        Purchase purchase = purchases.lock(payment.orderId());
        if (!purchase.isPaid()) {
            purchase.pay();
            goOn(purchase, new RefundDue(purchase.id()));
        }
    }

    @Handles
    void on(StockReserved stock) {
        Purchase purchase = purchases.lock(stock.orderId());
        if (!purchase.isReserved()) {
            purchase.reserve();
            goOn(purchase, new StockReleased(purchase.id()));
        }
    }

    private void goOn(Purchase purchase, DomainEvent undo) {
        if (purchase.isCancelled()) {
            events.fire(undo);
        } else if (purchase.isReady()) {
            events.fire(new OrderReady(purchase.id()));
        }
    }

    @Handles
    void on(Deadline deadline) {
        Purchase purchase = purchases.lock(deadline.orderId());
        if (purchase.isReady() || purchase.isCancelled()) {
            return;
        }
        purchase.cancel();
        events.fire(new OrderCancelled(purchase.id()));
        if (purchase.isPaid()) {
            events.fire(new RefundDue(purchase.id()));
        }
        if (purchase.isReserved()) {
            events.fire(new StockReleased(purchase.id()));
        }
    }
}
