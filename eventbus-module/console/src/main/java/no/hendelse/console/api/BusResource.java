package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.util.Map;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Deliveries;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.Events;
import no.hendelse.bus.operations.StoredEvent;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Topics;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Input;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;

/** Reads the bus, in the environment that the host has chosen for the request. */
@Path("/api/bus")
@RequestScoped
public class BusResource {
    @Inject
    Topics topics;

    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    @Inject
    Subscribers subscribers;

    @Context
    SecurityContext caller;

    @Context
    UriInfo uri;

    @GET
    @Path("topics")
    public Response topics() {
        return Access.asViewer(
                caller, () -> new Query(uri).window(Window.MAX_LIMIT).slice(topics.all()));
    }

    @GET
    @Path("events")
    public Response events() {
        return Access.asViewer(caller, () -> {
            Query query = new Query(uri, "topic", "key", "reveal");
            return events.list(
                            query.text("topic").orElse(null),
                            query.text("key").orElse(null),
                            query.window(),
                            reveal(query))
                    .map(event -> EventJson.of(event, null));
        });
    }

    @GET
    @Path("events/{id}")
    public Response event(@PathParam("id") String typed) {
        return Access.asViewer(caller, () -> {
            String id = Input.text("id", typed);
            StoredEvent event = events.find(id, reveal(new Query(uri, "reveal")))
                    .orElseThrow(() -> Problem.notFound("There is no event " + id + " in "
                            + Environment.current().id()));
            return EventJson.of(
                    event, deliveries.ofEvent(id).stream().map(DeliveryJson::of).toList());
        });
    }

    @GET
    @Path("deliveries")
    public Response deliveries() {
        return Access.asViewer(caller, () -> {
            Query query = new Query(uri, "state", "topic", "subscriber");
            DeliveryState state = query.text("state")
                    .map(text -> Input.choice("state", text, DeliveryState.class))
                    .orElse(null);
            return deliveries
                    .list(
                            state,
                            query.text("topic").orElse(null),
                            query.text("subscriber").orElse(null),
                            query.window())
                    .map(DeliveryJson::of);
        });
    }

    @GET
    @Path("subscribers")
    public Response subscribers() {
        return Access.asViewer(
                caller, () -> new Query(uri).window(Window.MAX_LIMIT).slice(subscribers.all()));
    }

    @POST
    @Path("subscribers/{name}/retire")
    public Response retire(@PathParam("name") String name, @Context HttpServletRequest request) {
        return Access.asOperator(
                caller,
                () -> Map.of(
                        "discarded",
                        subscribers.retire(
                                Input.text("name", name),
                                Access.command(request, "reason").text("reason"))));
    }

    private boolean reveal(Query query) {
        boolean reveal = query.flag("reveal");
        if (reveal) {
            Access.requireOperator(caller);
        }
        return reveal;
    }
}
