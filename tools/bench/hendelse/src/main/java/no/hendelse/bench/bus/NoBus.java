package no.hendelse.bench.bus;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.SQLException;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;

/** The workload's transactions with no bus between them, which shows what the server alone costs. */
@ApplicationScoped
class NoBus extends Inserting {
    @Transactional(rollbackOn = SQLException.class)
    void place(Order order) throws SQLException {
        try (Connection connection = database().getConnection()) {
            Workload.place(connection, order);
        }
        Workload.committing(order);
    }

    @Transactional
    void handle(String subscriber, Order order) {
        try {
            insertAs(subscriber, order);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
