package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import jakarta.ws.rs.core.UriInfo;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.operations.Operator;
import no.hendelse.console.Filters;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;

/** Backfills, and the progress of replays. */
@Path("/api/bus/{kind: backfill|replay}s")
@RequestScoped
public class RunResource {
    @Inject
    Runs runs;

    @Inject
    Backfills backfills;

    @Context
    SecurityContext caller;

    @Context
    HttpServletRequest request;

    @GET
    public Response list(@PathParam("kind") String kind, @Context UriInfo uri) {
        return Access.asViewer(caller, () -> runs.list(kind, new Query(uri).window()));
    }

    @POST
    public Response start(@PathParam("kind") String kind) {
        if (!kind.equals("backfill")) {
            throw new Problem(405, "A replay starts with POST /platform/event-bus/replay");
        }
        Access.requireOperator(caller);
        JsonBody body = Access.command(request, "subscriber", "topic", "since", "until", "dryRun", "reason");
        Filters filters = new Filters(body::optionalText);
        if (body.flag("dryRun")) {
            return Access.asOperator(caller, () -> backfills.preview(filters.backfill()));
        }
        return Response.fromResponse(Access.asOperator(caller, () -> start(filters, Access.operator(caller, body))))
                .status(Response.Status.ACCEPTED)
                .build();
    }

    private Runs.Run start(Filters filters, Operator operator) {
        String asTyped = Stream.of("subscriber", "topic", "since", "until")
                .map(filters::text)
                .toList()
                .toString();
        return Input.optional("Idempotency-Key", request.getHeader("Idempotency-Key"))
                .map(key -> backfills.startOnce(key, asTyped, filters.backfill(), operator))
                .orElseGet(() -> backfills.start(filters.backfill(), operator));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("kind") String kind, @PathParam("id") String id) {
        return Access.asViewer(caller, () -> find(kind, id));
    }

    @POST
    @Path("{id}/cancel")
    public Response cancel(@PathParam("kind") String kind, @PathParam("id") String id) {
        return Access.asOperator(
                caller, () -> runs.cancel(find(kind, id), Access.operator(caller, Access.command(request, "reason"))));
    }

    private Runs.Run find(String kind, String id) {
        return runs.find(kind, id)
                .orElseThrow(() -> Problem.notFound("There is no " + kind + " " + id + " in "
                        + Environment.current().id()));
    }
}
