package com.example;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Currency;
import javax.sql.DataSource;
import no.hendelse.bus.BusStarting;

@ApplicationScoped
public class ReceiptTable {
    @Resource
    DataSource database;

    void create(@Observes BusStarting start) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement()) {
            sql.execute("create table if not exists receipts (payment uuid primary key, line text not null)");
        }
    }

    /** False if the payment has a receipt already, as it has when an operator backfills this subscriber. */
    boolean add(PaymentCaptured payment) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert =
                        connection.prepareStatement("insert into receipts values (?, ?) on conflict do nothing")) {
            PaymentCaptured.Money amount = payment.amount();
            BigDecimal major = BigDecimal.valueOf(
                    amount.minor(), Currency.getInstance(amount.currency()).getDefaultFractionDigits());
            insert.setObject(1, payment.paymentId());
            insert.setString(2, major + " " + amount.currency() + " for the booking " + payment.bookingId());
            return insert.executeUpdate() == 1;
        }
    }

    String lines() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement();
                ResultSet all =
                        sql.executeQuery("select coalesce(string_agg(line || chr(10), ''), '') from receipts")) {
            all.next();
            return all.getString(1);
        }
    }
}
