package no.hendelse.console.api;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;
import java.util.function.Supplier;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.console.Roles;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Logins;
import no.hendelse.http.Problem;
import no.hendelse.http.Query;
import no.hendelse.http.Replies;

/** Checks the caller's role before an operation, and turns its refusals into problem documents. */
public abstract class GuardedResource {
    @Context
    HttpServletRequest request;

    @Context
    HttpServletResponse response;

    @Context
    UriInfo uri;

    Response asViewer(Supplier<Object> operation) {
        caller();
        if (!request.isUserInRole(Roles.VIEWER)) {
            requireOperator();
        }
        try {
            return Replies.ok(operation.get());
        } catch (InvalidRequest e) {
            throw Problem.badRequest(requireNonNull(e.getMessage()));
        }
    }

    Response asOperator(Supplier<Object> operation) {
        requireOperator();
        return asViewer(operation);
    }

    Response asOperator(Response.Status status, Supplier<Object> operation) {
        return Response.fromResponse(asOperator(operation)).status(status).build();
    }

    Query query(String... filters) {
        return new Query(uri, filters);
    }

    Optional<String> idempotencyKey() {
        return Input.optional("Idempotency-Key", request.getHeader("Idempotency-Key"));
    }

    /** The body of a request that changes something. */
    JsonBody command(String... fields) {
        if (request.getQueryString() != null) {
            // Ignoring ?dryRun=true would do for real what was meant as a trial.
            throw Problem.badRequest("The fields go in the JSON body, not in the URL");
        }
        // Another site's form can post JSON as text, and a host's login cookie would go along.
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null && !site.equals("same-origin")) {
            throw new Problem(403, "A page on another site may not make this request");
        }
        return JsonBody.of(request, fields);
    }

    Operator operator(JsonBody body) {
        return new Operator(caller(), body.optionalText("reason").orElse(null));
    }

    String caller() {
        return Logins.require(request, response);
    }

    void requireOperator() {
        caller();
        if (!request.isUserInRole(Roles.OPERATOR)) {
            throw new Problem(403, "This needs the role " + Roles.OPERATOR);
        }
    }
}
