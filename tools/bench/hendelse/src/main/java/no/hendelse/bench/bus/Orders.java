package no.hendelse.bench.bus;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import no.hendelse.bench.Order;
import no.hendelse.bench.Workload;
import no.hendelse.bus.DomainEvent;

/** The producer, as a user would write it. */
@ApplicationScoped
class Orders {
    @Inject
    Event<DomainEvent> events;

    @Transactional(rollbackOn = SQLException.class)
    void place(String variant, Order order) throws SQLException {
        try (Connection connection = Inserting.database().getConnection()) {
            Workload.place(connection, order);
        }
        events.fire(Variants.event(variant, order));
        if (variant.equals("defaults") && order.id() % 10 == 0) {
            events.fire(new Variants.Skipped(order.key()));
        }
        Workload.committing(order);
    }

    @Transactional
    void announce(DomainEvent... all) {
        Stream.of(all).forEach(events::fire);
    }
}
