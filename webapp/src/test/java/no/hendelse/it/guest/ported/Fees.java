package no.hendelse.it.guest.ported;

import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RunAs;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.sql.SQLException;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Handles;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscriber;

@Stateless
@RunAs("clerk")
@PermitAll
@Subscriber(value = "fees", formerly = "charges", retries = "10ms")
public class Fees {
    @Inject
    Books books;

    @Inject
    Event<DomainEvent> events;

    @Handles
    public void on(Cargo.Handled handled, Delivery delivery) throws SQLException {
        String id = handled.cargo().getIdString();
        books.add(id + " in attempt " + delivery.attempt());
        if (id.equals("lost")) {
            throw new PermanentFailure("A " + handled.by() + " has lost it in clerksOnly");
        }
        if (id.equals("wet") || (id.equals("tardy") && delivery.attempt() == 1)) {
            throw new IllegalStateException("The cargo is " + id);
        }
        events.fire(new Cargo.Inspected(handled.cargo()));
    }

    @Handles(external = true)
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void on(Cargo.Inspected inspected) throws SQLException {
        books.add(inspected.cargo().getIdString() + " reported");
    }
}
