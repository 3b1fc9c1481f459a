package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Map;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.internal.admin.FailingDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.StoredEvent;
import no.hendelse.bus.operations.Operator;
import no.hendelse.console.Filters;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import org.jspecify.annotations.Nullable;

@Path("/api/bus/events")
@RequestScoped
public class EventResource extends GuardedResource {
    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    @Inject
    FailingDeliveries failing;

    @Context
    UriInfo uri;

    @GET
    public Response list() {
        return asViewer(() -> {
            Query query = new Query(
                    uri, "q", "topic", "key", "tenantId", "correlationId", "since", "until", "reveal", "reason");
            return events.list(new Filters(query::text).events(), query.window(), revealer(query))
                    .map(event -> EventJson.of(event, null));
        });
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return asViewer(() -> {
            StoredEvent event = find(id, revealer(new Query(uri, "reveal", "reason")));
            return EventJson.of(
                    event,
                    deliveries.ofEvent(event.envelope().id()).stream()
                            .map(delivery -> new EventJson.Tried(delivery, deliveries.failedAttempts(delivery)))
                            .toList());
        });
    }

    @POST
    @Path("{id}/retry")
    public Response retry(@PathParam("id") String id) {
        return asOperator(() -> {
            JsonBody body = command("subscriber", "reason");
            return Map.of(
                    "retried",
                    failing.retry(
                            FailureFilter.ofEvent(
                                    find(id, null).envelope().id(),
                                    body.optionalText("subscriber").orElse(null)),
                            operator(body)));
        });
    }

    private StoredEvent find(String typed, @Nullable Operator revealer) {
        String id = Input.text("id", typed);
        return events.find(id, revealer)
                .orElseThrow(() -> Problem.notFound("There is no event " + id + " in "
                        + Environment.current().id()));
    }

    private @Nullable Operator revealer(Query query) {
        if (!query.flag("reveal")) {
            return null;
        }
        requireOperator();
        return new Operator(caller(), query.text("reason").orElse(null));
    }
}
