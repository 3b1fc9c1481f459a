package com.example;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.sql.SQLException;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;

@Subscriber("receipts")
public class Receipts {
    @Inject
    ReceiptTable table;

    @Inject
    Event<MessagePosted> posted;

    @Handles
    void on(PaymentCaptured payment) throws SQLException {
        if (table.add(payment)) {
            posted.fire(new MessagePosted(payment.bookingId().toString(), payment.tenantId(), "books@example.com"));
        }
    }
}
