package no.hendelse.console.api;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import no.hendelse.bus.internal.admin.Causes;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.internal.admin.FailureFilter;
import no.hendelse.bus.operations.Operator;
import no.hendelse.console.Filters;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;

/** Replays and discards dead letters and retries failing deliveries, in the environment that the host has chosen for the request. */
@Path("/platform/event-bus")
@RequestScoped
public class FailureResource extends GuardedResource {
    private static final List<String> FILTERS =
            List.of("topic", "since", "until", "subscriber", "tenantId", "eventId", "cause");

    @Inject
    FailedDeliveries deadLetters;

    @POST
    @Path("replay")
    public Response replay() {
        return asOperator(() -> act(filters(), "replayed", deadLetters::preview, deadLetters::replay));
    }

    @POST
    @Path("discard")
    public Response discard() {
        return asOperator(() -> {
            JsonBody body = filters("state");
            return new Filters(body::optionalText).discardsFailing()
                    ? act(
                            body,
                            "discarded",
                            deadLetters::summaryOfFailing,
                            (filter, operator) -> deadLetters.discard(filter, true, operator))
                    : act(body, "discarded", deadLetters::preview, deadLetters::discard);
        });
    }

    @POST
    @Path("retry")
    public Response retry() {
        return asOperator(() -> act(filters(), "retried", deadLetters::summaryOfFailing, deadLetters::retryFailing));
    }

    private JsonBody filters(String... moreFields) {
        return command(Stream.of(FILTERS, List.of("all", "dryRun", "reason"), List.of(moreFields))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private Map<String, Long> act(
            JsonBody body,
            String outcome,
            BiFunction<FailureFilter, Integer, Causes> preview,
            BiFunction<FailureFilter, Operator, Long> action) {
        FailureFilter filter = new Filters(body::optionalText).failures(null);
        if (!body.flag("all") && filter.equals(FailureFilter.ALL)) {
            throw Problem.badRequest("Give at least one of " + String.join(", ", FILTERS) + ", or \"all\": true");
        }
        return Map.of(
                outcome, body.flag("dryRun") ? preview.apply(filter, 1).count() : action.apply(filter, operator(body)));
    }
}
