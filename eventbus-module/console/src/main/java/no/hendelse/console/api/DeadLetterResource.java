package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.hendelse.bus.operations.DeadLetterFilter;
import no.hendelse.bus.operations.DeadLetters;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;

/** Replays and discards dead letters, in the environment that the host has chosen for the request. */
@Path("/platform/event-bus")
@RequestScoped
public class DeadLetterResource {
    private static final List<String> FILTERS = List.of("topic", "since", "until", "subscriber", "eventId");

    @Inject
    DeadLetters deadLetters;

    @Context
    SecurityContext caller;

    @POST
    @Path("replay")
    public Response replay(@Context HttpServletRequest request) {
        return Access.asOperator(caller, () -> {
            JsonBody body = body(request, "all", "dryRun");
            DeadLetterFilter filter = filter(body);
            return Map.of("replayed", body.flag("dryRun") ? deadLetters.count(filter) : deadLetters.replay(filter));
        });
    }

    @POST
    @Path("discard")
    public Response discard(@Context HttpServletRequest request) {
        return Access.asOperator(caller, () -> {
            JsonBody body = body(request, "all", "dryRun", "reason");
            DeadLetterFilter filter = filter(body);
            return Map.of(
                    "discarded",
                    body.flag("dryRun") ? deadLetters.count(filter) : deadLetters.discard(filter, body.text("reason")));
        });
    }

    private static JsonBody body(HttpServletRequest request, String... others) {
        return Access.command(
                request, Stream.concat(FILTERS.stream(), Stream.of(others)).toArray(String[]::new));
    }

    private static DeadLetterFilter filter(JsonBody body) {
        Instant now = Instant.now();
        DeadLetterFilter filter = new DeadLetterFilter(
                body.optionalText("topic").orElse(null),
                body.optionalText("subscriber").orElse(null),
                body.optionalText("eventId").orElse(null),
                body.optionalText("since")
                        .map(text -> Input.moment("since", text, now))
                        .orElse(null),
                body.optionalText("until")
                        .map(text -> Input.moment("until", text, now))
                        .orElse(null));
        if (!body.flag("all") && filter.equals(DeadLetterFilter.ALL)) {
            throw Problem.badRequest("Give at least one of " + String.join(", ", FILTERS) + ", or \"all\": true");
        }
        return filter;
    }
}
