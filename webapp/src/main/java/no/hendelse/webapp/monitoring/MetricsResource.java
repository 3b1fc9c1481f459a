package no.hendelse.webapp.monitoring;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.http.SandboxLimit;
import no.hendelse.monitoring.Metrics;
import no.hendelse.webapp.login.Caller;

/** Not Liberty's mpMetrics endpoint, which is either open to all or behind a user registry and TLS, and takes no token. */
@Path("/metrics")
@RequestScoped
public class MetricsResource {
    @Inject
    Metrics metrics;

    @GET
    public Response scrape(@Context HttpServletRequest request) {
        // A token is shown its own environment, and a person both.
        Optional<Environment> ofToken = Caller.of(request).environment();
        try (Environment.Scope ignored = SandboxLimit.enter(ofToken.orElse(Environment.LIVE))) {
            List<Environment> visible = ofToken.map(List::of).orElseGet(DataSources::environments);
            return Response.ok(metrics.scrape(visible), Metrics.MEDIA_TYPE).build();
        }
    }
}
