package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.console.Filters;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;

/** Backfills and rebuilds, and the progress of replays. */
@Path("/api/bus/{kind: backfill|replay|rebuild}s")
@RequestScoped
public class RunResource extends GuardedResource {
    @Inject
    Runs runs;

    @Inject
    Backfills backfills;

    @Inject
    Rebuilds rebuilds;

    @GET
    public Response list(@PathParam("kind") String kind, @Context UriInfo uri) {
        return asViewer(() -> runs.list(kind, new Query(uri).window()));
    }

    @POST
    public Response start(@PathParam("kind") String kind) {
        requireOperator();
        return switch (kind) {
            case "backfill" ->
                backfill(command("subscriber", "topic", "tenantId", "key", "since", "until", "dryRun", "reason"));
            case "rebuild" -> rebuild(command("subscriber", "dryRun", "reason"));
            default -> throw new Problem(405, "A replay starts with POST /platform/event-bus/replay");
        };
    }

    private Response backfill(JsonBody body) {
        Filters filters = new Filters(body::optionalText);
        String asTyped = Stream.concat(
                        Stream.of("subscriber", "topic", "since", "until").map(filters::text),
                        Stream.of("tenantId", "key")
                                .filter(field -> filters.text(field) != null)
                                .map(field -> field + "=" + filters.text(field)))
                .toList()
                .toString();
        return body.flag("dryRun")
                ? asOperator(() -> backfills.preview(filters.backfill("key")))
                : started(
                        key -> backfills.startOnce(key, asTyped, filters.backfill("key"), operator(body)),
                        () -> backfills.start(filters.backfill("key"), operator(body)));
    }

    private Response rebuild(JsonBody body) {
        String subscriber = new Filters(body::optionalText).subscriber();
        return body.flag("dryRun")
                ? asOperator(() -> rebuilds.preview(subscriber))
                : started(
                        key -> rebuilds.startOnce(key, subscriber, operator(body)),
                        () -> rebuilds.start(subscriber, operator(body)));
    }

    private Response started(Function<String, Runs.Run> withKey, Supplier<Runs.Run> without) {
        Optional<String> key = Input.optional("Idempotency-Key", request.getHeader("Idempotency-Key"));
        return Response.fromResponse(asOperator(() -> key.map(withKey).orElseGet(without)))
                .status(Response.Status.ACCEPTED)
                .build();
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("kind") String kind, @PathParam("id") String id) {
        return asViewer(() -> find(kind, id));
    }

    @POST
    @Path("{id}/cancel")
    public Response cancel(@PathParam("kind") String kind, @PathParam("id") String id) {
        return asOperator(() -> runs.cancel(find(kind, id), operator(command("reason"))));
    }

    private Runs.Run find(String kind, String id) {
        return runs.find(kind, id)
                .orElseThrow(() -> Problem.notFound("There is no " + kind + " " + id + " in "
                        + Environment.current().id()));
    }
}
