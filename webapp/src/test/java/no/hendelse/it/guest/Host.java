package no.hendelse.it.guest;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.security.enterprise.authentication.mechanism.http.BasicAuthenticationMechanismDefinition;
import jakarta.security.enterprise.credential.Credential;
import jakarta.security.enterprise.credential.UsernamePasswordCredential;
import jakarta.security.enterprise.identitystore.CredentialValidationResult;
import jakarta.security.enterprise.identitystore.IdentityStore;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Rebuildable;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.support.DataSources;

/** An adopter's WAR with REST below /api, on JSON-B. Its login takes any password, and a user's name is the role. */
@ApplicationPath("api")
@BasicAuthenticationMechanismDefinition(realmName = "host")
@ApplicationScoped
public class Host extends Application {
    @ApplicationScoped
    public static class Users implements IdentityStore {
        @Override
        public CredentialValidationResult validate(Credential credential) {
            String name = ((UsernamePasswordCredential) credential).getCaller();
            return new CredentialValidationResult(name, Set.of(name));
        }
    }

    public static class Driver {
        public String name = "Anna";

        @JsonbTransient
        public String salary = "secret";
    }

    @EventTopic(name = "bus.left")
    public record Left(@Key String line, ZonedDateTime at) implements DomainEvent {}

    @EventTopic(name = "bus.stalled")
    public record Stalled() implements DomainEvent {}

    @EventTopic(name = "bus.delayed")
    public record Delayed(@Key String line, int minutes) implements DomainEvent {}

    @EventTopic(name = "road.closed", external = true)
    public record RoadClosed(@Key String road, String line) implements DomainEvent {}

    public record Asker(@Personal String name, @Tenant String depot) {}

    @ApplicationScoped
    public static class Askers implements EventContext<Asker> {
        @Override
        public Optional<Asker> capture() {
            return Optional.of(new Asker("Anna Berg", "north"));
        }

        @Override
        public AutoCloseable restore(Asker asker) {
            return () -> {};
        }
    }

    @Subscriber("departures")
    public static class Departures implements Rebuildable {
        private final List<String> seen = new CopyOnWriteArrayList<>();

        @Handles
        void on(Left bus, Delivery delivery) {
            seen.add(bus.at() + (delivery.backfill() ? " again" : ""));
        }

        @Override
        public void clear() {
            seen.clear();
        }

        String seen() {
            return seen.toString();
        }
    }

    @Subscriber(value = "garage", timeout = "1s", retries = "none", breaker = 1)
    public static class Garage {
        private final CompletableFuture<Void> towed = new CompletableFuture<>();

        /** Ignores its interrupt, so the bus aborts its connection. */
        @Handles
        void on(Stalled bus) {
            towed.join();
        }

        void tow() {
            towed.complete(null);
        }
    }

    /** Between a bridge's two directions. */
    @Subscriber("detours")
    public static class Detours {
        @Inject
        Event<DomainEvent> events;

        @Handles
        void on(RoadClosed closed) {
            events.fire(new Delayed(closed.line(), 10));
        }
    }

    /** At /api/bus, which is the host's own and open to all. */
    @Path("bus")
    @RequestScoped
    public static class Buses {
        @Inject
        Event<DomainEvent> events;

        @Inject
        Departures departures;

        @Inject
        Garage garage;

        @GET
        @Path("driver")
        @Produces("application/json")
        public Driver driver() {
            return new Driver();
        }

        @GET
        @Path("departures")
        public String departures() {
            return departures.seen();
        }

        @POST
        @Path("{what}")
        @Transactional
        public void happen(@PathParam("what") String what) {
            switch (what) {
                case "left" -> events.fire(new Left("31", ZonedDateTime.parse("2027-07-01T00:30+02:00[Europe/Oslo]")));
                case "stalled" -> events.fire(new Stalled());
                default -> garage.tow();
            }
        }

        /** Holds many connections at once, so that it meets any dead one that the pool has. */
        @GET
        @Path("pool")
        public String pool() throws SQLException {
            return "alive: " + alive(20);
        }

        private int alive(int count) throws SQLException {
            try (Connection connection = DataSources.of(Environment.LIVE).getConnection();
                    Statement sql = connection.createStatement()) {
                return (sql.execute("select 1") ? 1 : 0) + (count > 1 ? alive(count - 1) : 0);
            }
        }
    }
}
