package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import no.hendelse.bus.bridge.status.Bridges;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.Jobs;
import no.hendelse.bus.internal.admin.Nodes;
import no.hendelse.bus.internal.admin.Topics;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.operations.Window;
import no.hendelse.console.Filters;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;

/** Reads the bus as a whole, in the environment that the host has chosen for the request. */
@Path("/api/bus")
@RequestScoped
public class BusResource extends GuardedResource {
    @Inject
    Topics topics;

    @Inject
    Deliveries deliveries;

    @Inject
    FailedDeliveries deadLetters;

    @Inject
    Jobs jobs;

    @Inject
    Nodes nodes;

    @Inject
    Bridges bridges;

    @Inject
    OperatorLog log;

    @GET
    @Path("topics")
    public Response topics() {
        return asViewer(() -> query().window(Window.MAX_LIMIT).slice(topics.all()));
    }

    @GET
    @Path("topics/{topic}/schema")
    public Response schema(@PathParam("topic") String topic) {
        return asViewer(
                () -> topics.schema(topic).orElseThrow(() -> Problem.notFound("This build has no topic " + topic)));
    }

    @GET
    @Path("asyncapi")
    public Response asyncApi() {
        return asViewer(() -> AsyncApi.of(topics, bridges.all()));
    }

    @GET
    @Path("deliveries")
    public Response deliveries() {
        return asViewer(() -> {
            Query query = query("state", "topic", "subscriber", "tenantId", "cause");
            return deliveries.list(new Filters(query::text).deliveries(), query.window());
        });
    }

    @GET
    @Path("causes")
    public Response causes() {
        return asViewer(() -> {
            Query query = query("topic", "subscriber", "tenantId", "since", "until");
            return query.window()
                    .slice(deadLetters
                            .summary(new Filters(query::text).failures(null), Window.MAX_LIMIT)
                            .groups());
        });
    }

    @GET
    @Path("jobs")
    public Response jobs() {
        return asViewer(() -> {
            Query query = query("topic");
            return jobs.scheduled(query.text("topic").orElse(null), query.window());
        });
    }

    @GET
    @Path("nodes")
    public Response nodes() {
        return asViewer(() -> query().window(Window.MAX_LIMIT).slice(nodes.all()));
    }

    @GET
    @Path("bridges")
    public Response bridges() {
        return asViewer(() -> query().window(Window.MAX_LIMIT).slice(bridges.all()));
    }

    @GET
    @Path("log")
    public Response log() {
        return asViewer(() -> {
            Query query = query("q", "operator", "action", "since", "until");
            return log.list(new Filters(query::text).log(), query.window());
        });
    }
}
