package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import no.hendelse.bus.testkit.TestBus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReceiptsTest {
    final Receipts receipts = new Receipts();

    @RegisterExtension
    final TestBus bus = new TestBus(receipts);

    @Test
    void anOrderGetsAReceipt() {
        bus.transaction(() -> bus.inject(new Orders()).place("tea"));

        bus.assertThatPublished(OrderPlaced.class).containsExactly(new OrderPlaced("tea"));
        assertThat(receipts.sent()).contains("Thank you for the tea");
    }
}
