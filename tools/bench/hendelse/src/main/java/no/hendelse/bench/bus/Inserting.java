package no.hendelse.bench.bus;

import jakarta.annotation.Resource;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;

/** What each subscriber does. */
abstract class Inserting {
    private static final Map<Environment, DataSource> DATABASES = new ConcurrentHashMap<>();

    private final String name = getClass().getSimpleName();

    @Resource
    TransactionSynchronizationRegistry registry;

    static DataSource database() {
        return DATABASES.computeIfAbsent(Environment.current(), DataSources::of);
    }

    void insert(Order order) throws SQLException {
        insertAs(name, order);
    }

    void insertAs(String subscriber, Order order) throws SQLException {
        try (Connection connection = database().getConnection()) {
            afterCommit(Workload.handle(connection, subscriber, order));
        }
    }

    void insertAll(List<Order> orders) throws SQLException {
        try (Connection connection = database().getConnection()) {
            afterCommit(Workload.handleAll(connection, name, orders));
        }
    }

    private void afterCommit(Runnable committed) {
        registry.registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    committed.run();
                }
            }
        });
    }
}
