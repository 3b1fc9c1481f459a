package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import java.util.function.BiConsumer;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.Subscribers;
import no.hendelse.bus.operations.Window;
import no.hendelse.http.Input;

@Path("/api/bus/subscribers")
@RequestScoped
public class SubscriberResource extends GuardedResource {
    @Inject
    Subscribers subscribers;

    @GET
    public Response list() {
        return asViewer(() -> query().window(Window.MAX_LIMIT).slice(subscribers.all()));
    }

    @POST
    @Path("{name}/pause")
    public Response pause(@PathParam("name") String name) {
        return change(name, subscribers::pause);
    }

    @POST
    @Path("{name}/resume")
    public Response resume(@PathParam("name") String name) {
        return change(name, subscribers::resume);
    }

    @POST
    @Path("{name}/retire")
    public Response retire(@PathParam("name") String name) {
        return asOperator(() -> Map.of("discarded", subscribers.retire(Input.text("name", name), operator())));
    }

    private Response change(String name, BiConsumer<String, Operator> action) {
        return asOperator(() -> {
            action.accept(Input.text("name", name), operator());
            return subscribers.get(name);
        });
    }

    private Operator operator() {
        return operator(command("reason"));
    }
}
