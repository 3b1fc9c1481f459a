package no.hendelse.webapp.monitoring;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import no.hendelse.webapp.login.Authentication;

/** Not Liberty's mpMetrics endpoint, which is either open to all or behind a user registry and TLS, and takes no token. */
@Path("/metrics")
@RequestScoped
public class MetricsResource {
    @Inject
    Metrics metrics;

    @Inject
    Authentication authentication;

    @GET
    public Response scrape(@Context HttpServletRequest request) {
        return Response.ok(
                        metrics.scrape(authentication.tokenEnvironment(request)),
                        "text/plain; version=0.0.4; charset=utf-8")
                .build();
    }
}
