package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.internal.admin.StoredEvent;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.support.Json;
import no.hendelse.console.Filters;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Path("/api/bus/events")
@RequestScoped
public class EventResource extends GuardedResource {
    @Inject
    Events events;

    @Inject
    Deliveries deliveries;

    @Inject
    FailedDeliveries deadLetters;

    @GET
    public Response list() {
        return asViewer(() -> {
            Query query = query("q", "topic", "key", "tenantId", "correlationId", "since", "until", "reveal", "reason");
            return events.list(new Filters(query::text).events(), query.window(), revealer(query))
                    .map(EventResource::json);
        });
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return asViewer(() -> {
            StoredEvent event = find(id, revealer(query("reveal", "reason")));
            return json(event)
                    .putPOJO("deliveries", deliveries.ofEvent(event.envelope().id()));
        });
    }

    @POST
    @Path("{id}/retry")
    public Response retry(@PathParam("id") String id) {
        return asOperator(() -> {
            JsonBody body = command("subscriber", "reason");
            FailureFilter filter = FailureFilter.ofEvent(
                    find(id, null).envelope().id(),
                    body.optionalText("subscriber").orElse(null));
            return Map.of("retried", deadLetters.retryFailing(filter, operator(body)));
        });
    }

    /** The envelope's fields, with a flag in place of the environment, and then the payload and the context. */
    private static ObjectNode json(StoredEvent event) {
        ObjectNode json = Json.MAPPER.valueToTree(event.envelope());
        json.remove("environment");
        return json.put("sandbox", event.envelope().environment() == Environment.SANDBOX)
                .set("data", event.data())
                .set("context", event.context());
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
