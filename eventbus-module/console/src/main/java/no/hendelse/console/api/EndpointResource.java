package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import no.hendelse.bus.endpoints.Endpoint;
import no.hendelse.bus.endpoints.Endpoints;
import no.hendelse.console.Filters;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;

/** Outbound webhooks. They are paused, replayed and backfilled as the subscribers that they are. */
@Path("/api/bus/endpoints")
@RequestScoped
public class EndpointResource extends GuardedResource {
    @Inject
    Endpoints endpoints;

    @GET
    public Response list() {
        return asViewer(() -> query().window().slice(endpoints.all()));
    }

    @POST
    public Response create() {
        return asOperator(Response.Status.CREATED, () -> {
            JsonBody body = command("url", "topics", "tenantId", "format", "personalData", "providerEvents", "reason");
            Endpoint.Request wanted = new Endpoint.Request(
                    body.text("url"),
                    body.texts("topics"),
                    body.optionalText("tenantId").orElse(null),
                    Input.choice("format", body.optionalText("format").orElse("standard"), Endpoint.Format.class),
                    body.flag("personalData"),
                    body.flag("providerEvents"));
            return endpoints.create(wanted, idempotencyKey().orElse(null), operator(body));
        });
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return asViewer(() -> find(id));
    }

    @GET
    @Path("{id}/attempts")
    public Response attempts(@PathParam("id") String id) {
        return asViewer(() -> endpoints.attempts(find(id), query().window()));
    }

    @POST
    @Path("{id}/test")
    public Response test(@PathParam("id") String id) {
        return asOperator(() -> endpoints.test(find(id), operator(command("reason"))));
    }

    @POST
    @Path("{id}/rotate")
    public Response rotate(@PathParam("id") String id) {
        return asOperator(() -> {
            JsonBody body = command("overlap", "reason");
            return endpoints.rotate(find(id), new Filters(body::optionalText).overlap(), operator(body));
        });
    }

    @POST
    @Path("{id}/move")
    public Response move(@PathParam("id") String id) {
        return asOperator(() -> {
            JsonBody body = command("url", "reason");
            endpoints.move(find(id), body.text("url"), operator(body));
            return find(id);
        });
    }

    @POST
    @Path("{id}/delete")
    public Response delete(@PathParam("id") String id) {
        return asOperator(() -> Map.of("discarded", endpoints.delete(find(id), operator(command("reason")))));
    }

    private Endpoint find(String id) {
        return endpoints.get(Input.text("id", id));
    }
}
