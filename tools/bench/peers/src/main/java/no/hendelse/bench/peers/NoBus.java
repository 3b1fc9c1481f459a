package no.hendelse.bench.peers;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.sql.DataSource;
import no.hendelse.bench.Contestant;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;

/** The same transactions with a queue in memory between them, which a crash would lose. */
final class NoBus implements Contestant {
    private final DataSource database;
    private final ExecutorService handlers;

    NoBus(DataSource database, int threads) {
        this.database = database;
        this.handlers = Executors.newFixedThreadPool(threads);
    }

    @Override
    public void produce(Order order) throws SQLException {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            Workload.place(connection, order);
            Workload.committing(order);
            connection.commit();
        }
        Workload.SUBSCRIBERS.forEach(subscriber -> handlers.execute(() -> handle(subscriber, order)));
    }

    private void handle(String subscriber, Order order) {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            Runnable committed = Workload.handle(connection, subscriber, order);
            connection.commit();
            committed.run();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
