package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.testkit.TestBus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShippingTest {
    final CurrentCaller caller = new CurrentCaller();
    final List<String> bookedBy = new ArrayList<>();
    int status = 204;

    final Carrier carrier = (order, key) -> {
        bookedBy.add(caller.get().map(Caller::user).orElse("nobody"));
        return status;
    };

    @RegisterExtension
    final TestBus bus = new TestBus(new Shipping(), new Callers()).provide(carrier, caller);

    void ready(int count) {
        bus.fire(Stream.generate(UUID::randomUUID)
                .limit(count)
                .map(OrderReady::new)
                .toArray(DomainEvent[]::new));
    }

    @Test
    void theCarrierGetsFiveCallsASecondEachInItsCallersName() {
        caller.set(new Caller("anna@example.com", "north", "request-1"));
        ready(20);

        bus.advance(Duration.ofMillis(999));

        assertThat(bookedBy).hasSize(5).containsOnly("anna@example.com");
    }

    @Test
    void anOutageStopsTheCallsAndEveryOrderShipsAfterIt() {
        status = 503;
        ready(20);
        bus.advance(Duration.ofSeconds(20));
        assertThat(bus.isBreakerOpen("shipping")).isTrue();
        assertThat(bookedBy).hasSizeLessThan(10);

        status = 204;
        bus.advance(Duration.ofMinutes(1));

        bus.assertThatPublished(OrderShipped.class).hasSize(20);
    }
}
