package no.hendelse.webapp;

import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("/")
@RequestScoped
public class HomeResource {
    @GET
    public Response home() {
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", "/platform/event-bus")
                .build();
    }
}
