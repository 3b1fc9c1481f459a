package no.hendelse.monitoring;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import no.hendelse.bus.Environment;
import no.hendelse.http.Logins;
import no.hendelse.http.Problem;

/** The metrics of the environment that the host has chosen for the request. */
@Path("/api/bus/metrics")
@RequestScoped
public class BusMetricsResource {
    private static final String VIEWER = "hendelse-viewer";

    @Inject
    Metrics metrics;

    @GET
    public Response scrape(@Context HttpServletRequest request, @Context HttpServletResponse response) {
        Logins.require(request, response);
        if (!request.isUserInRole(VIEWER) && !request.isUserInRole("hendelse-operator")) {
            throw new Problem(403, "This needs the role " + VIEWER);
        }
        return Response.ok(metrics.scrape(List.of(Environment.current())), Metrics.MEDIA_TYPE)
                .build();
    }
}
