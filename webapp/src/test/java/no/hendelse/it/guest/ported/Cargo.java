package no.hendelse.it.guest.ported;

import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.Collectors;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.deadletters.DeadLetters;

/** The part of the host that had message-driven beans. */
@Path("cargo")
@RequestScoped
public class Cargo {
    @EventTopic(name = "cargo.handled")
    public record Handled(@Key TrackingId cargo, @Personal String by) implements DomainEvent {}

    @EventTopic(name = "cargo.inspected")
    public record Inspected(@Key TrackingId cargo) implements DomainEvent {}

    @EventTopic(name = "cargo.claimed")
    public record Claimed(@Key TrackingId cargo) implements DomainEvent {}

    /** It has no role, and calls a bean that wants one. */
    @Subscriber(value = "claims", retries = "none")
    public static class Claims {
        @Inject
        Books books;

        @Handles
        void on(Claimed claimed) throws SQLException {
            books.add("claimed");
        }
    }

    @Inject
    Event<DomainEvent> events;

    @Inject
    EventBus bus;

    @Inject
    DeadLetters deadLetters;

    @POST
    @Path("{id}")
    @Transactional
    public void happen(@PathParam("id") String id) {
        events.fire(id.equals("claimed") ? new Claimed(new TrackingId(id)) : new Handled(new TrackingId(id), "clerk"));
    }

    @GET
    @Path("dead/{subscriber}")
    public String errorsOnceIdle(@PathParam("subscriber") String subscriber) {
        bus.awaitIdle(Duration.ofSeconds(60));
        return deadLetters.find(DeadLetters.Filter.ALL.subscriber(subscriber), 10).stream()
                .map(DeadLetter::error)
                .collect(Collectors.joining("\n"));
    }
}
