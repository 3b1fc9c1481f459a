package com.example;

import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import no.hendelse.bus.testkit.EventSchemas;
import no.hendelse.bus.testkit.TestBus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FulfilmentTest {
    final MemoryPurchases purchases = new MemoryPurchases();

    @RegisterExtension
    final TestBus bus = new TestBus(new Fulfilment()).provide(purchases);

    UUID place() {
        Orders orders = bus.inject(new Orders());
        AtomicReference<UUID> id = new AtomicReference<>();
        bus.transaction(() -> id.set(orders.place(500, "buyer@example.com")));
        return id.get();
    }

    @Test
    void anOrderThatIsPaidAndReservedInTimeIsReady() {
        UUID id = place();

        bus.fire(new StockReserved(id), new PaymentCaptured(id));
        bus.advance(Duration.ofHours(1));

        bus.assertThatPublished(OrderReady.class).containsExactly(new OrderReady(id));
        bus.assertThatPublished(OrderCancelled.class).isEmpty();
    }

    @Test
    void theDeadlinePassesADeadPaymentWhichIsRefundedAtItsReplay() {
        UUID id = place();
        bus.fire(new StockReserved(id));
        purchases.broken = true;
        bus.fire(new PaymentCaptured(id));
        purchases.broken = false;

        bus.advance(Duration.ofHours(1));
        bus.assertThatPublished(StockReleased.class).hasSize(1);
        bus.replay();

        bus.assertThatPublished(RefundDue.class).containsExactly(new RefundDue(id));
        bus.assertThatPublished(OrderReady.class).isEmpty();
    }

    @Test
    void storedEventsStayReadable() {
        EventSchemas.check(Path.of("schemas"), "com.example");
    }
}
