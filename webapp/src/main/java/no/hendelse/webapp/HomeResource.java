package no.hendelse.webapp;

import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.net.URI;

@Path("/")
@RequestScoped
public class HomeResource {
    @GET
    public Response home() {
        return Response.seeOther(URI.create("/platform/event-bus")).build();
    }
}
