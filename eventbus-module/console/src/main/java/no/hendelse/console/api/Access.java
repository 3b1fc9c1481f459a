package no.hendelse.console.api;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.SecurityContext;
import java.util.function.Supplier;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Operator;
import no.hendelse.console.Roles;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.Replies;

/** Checks the caller's role before an operation, and turns its refusals into problem documents. */
final class Access {
    private Access() {}

    static Response asViewer(SecurityContext caller, Supplier<Object> operation) {
        if (!caller.isUserInRole(Roles.VIEWER)) {
            requireOperator(caller);
        }
        try {
            return Replies.ok(operation.get());
        } catch (InvalidRequest e) {
            throw Problem.badRequest(requireNonNull(e.getMessage()));
        }
    }

    static Response asOperator(SecurityContext caller, Supplier<Object> operation) {
        requireOperator(caller);
        return asViewer(caller, operation);
    }

    /** The body of a request that changes something. */
    static JsonBody command(HttpServletRequest request, String... fields) {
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

    static Operator operator(SecurityContext caller, JsonBody body) {
        return new Operator(
                caller.getUserPrincipal().getName(), body.optionalText("reason").orElse(null));
    }

    static void requireOperator(SecurityContext caller) {
        if (!caller.isUserInRole(Roles.OPERATOR)) {
            throw new Problem(403, "This needs the role " + Roles.OPERATOR);
        }
    }
}
