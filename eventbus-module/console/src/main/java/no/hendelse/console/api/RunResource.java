package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.Rebuilds;
import no.hendelse.bus.internal.admin.Runs;
import no.hendelse.bus.operations.Operator;
import no.hendelse.console.Filters;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;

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
    public Response list(@PathParam("kind") String kind) {
        return asViewer(() -> runs.list(kind, query().window()));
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
        if (body.flag("dryRun")) {
            return asOperator(() -> backfills.preview(filters.backfill("key")));
        }
        return asOperator(Response.Status.ACCEPTED, () -> {
            Backfills.Request wanted = filters.backfill("key");
            return once(asTyped, body, operator -> backfills.start(wanted, operator));
        });
    }

    private Response rebuild(JsonBody body) {
        String subscriber = new Filters(body::optionalText).subscriber();
        if (body.flag("dryRun")) {
            return asOperator(() -> rebuilds.preview(subscriber));
        }
        String asTyped = "rebuild " + subscriber.toLowerCase(Locale.ROOT);
        return asOperator(
                Response.Status.ACCEPTED, () -> once(asTyped, body, operator -> rebuilds.start(subscriber, operator)));
    }

    private Runs.Run once(String asTyped, JsonBody body, Function<Operator, Runs.Run> start) {
        Operator operator = operator(body);
        Supplier<Runs.Run> run = () -> start.apply(operator);
        return idempotencyKey().map(key -> runs.once(key, asTyped, run)).orElseGet(run);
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
