package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.security.enterprise.AuthenticationException;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism;
import jakarta.security.enterprise.authentication.mechanism.http.HttpMessageContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Tokens;
import no.hendelse.bus.support.DataSources;
import no.hendelse.http.Forms;
import no.hendelse.http.Problem;
import no.hendelse.http.SandboxLimit;

/**
 * Tokens for the API and the login for pages, and never the other way round. A page picks its environment in the URL,
 * which a token must not do; and an API that took a cookie could be called by another site.
 */
@ApplicationScoped
public class Authentication implements HttpAuthenticationMechanism {
    static final Pattern API = Pattern.compile("/api(/.*)?|/platform/event-bus/(replay|discard|retry)(/.*)?");
    private static final Pattern BEARER = Pattern.compile("(?i)\\s*Bearer\\s+(\\S.*?)\\s*");

    @Inject
    Secrets secrets;

    @Inject
    Tokens tokens;

    @Inject
    LoginCookie cookie;

    @Override
    public AuthenticationStatus validateRequest(
            HttpServletRequest request, HttpServletResponse response, HttpMessageContext context)
            throws AuthenticationException {
        String path = request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
        if (!context.isProtected()) {
            return context.doNothing();
        }
        Optional<Caller> person = API.matcher(path).matches() ? Optional.empty() : cookie.read(request);
        try {
            if (API.matcher(path).matches() || (path.startsWith("/metrics") && person.isEmpty())) {
                return withToken(request, response, context);
            }
            if (person.isPresent()) {
                return admit(person.get(), request, context);
            }
            String query = request.getQueryString();
            Forms.redirect(
                    response,
                    "/login?next=" + URLEncoder.encode(path + (query == null ? "" : "?" + query), UTF_8)
                            + (request.getMethod().equals("POST") ? "&undone=true" : ""));
            return answered(response);
        } catch (IOException e) {
            throw new AuthenticationException(e);
        }
    }

    private AuthenticationStatus withToken(
            HttpServletRequest request, HttpServletResponse response, HttpMessageContext context) throws IOException {
        Matcher bearer = BEARER.matcher(requireNonNullElse(request.getHeader("Authorization"), ""));
        Optional<Caller> caller;
        try {
            caller = bearer.matches() ? callerOf(bearer.group(1)) : Optional.empty();
        } catch (Problem busy) {
            busy.write(response);
            return answered(response);
        } catch (RuntimeException e) {
            if (!DataSources.isOutage(e)) {
                throw e;
            }
            Problem.write(
                    response,
                    HttpServletResponse.SC_SERVICE_UNAVAILABLE,
                    "The database cannot be reached to check the token. Try again");
            return answered(response);
        }
        return caller.map(known -> admit(known, request, context)).orElseGet(context::responseUnauthorized);
    }

    private Optional<Caller> callerOf(String secret) {
        return secrets.environmentOf(secret)
                .map(environment ->
                        Caller.token(environment.id() + "-token", environment, List.of(Tokens.Right.values())))
                .or(() -> Tokens.environmentOf(secret).flatMap(environment -> stored(secret, environment)));
    }

    private Optional<Caller> stored(String secret, Environment environment) {
        try (Environment.Scope ignored = SandboxLimit.enter(environment)) {
            return tokens.find(secret).map(token -> Caller.token("token " + token.name(), environment, token.rights()));
        }
    }

    private static AuthenticationStatus admit(Caller caller, HttpServletRequest request, HttpMessageContext context) {
        caller.attachTo(request);
        return context.notifyContainerAboutLogin(caller.name(), caller.roles());
    }

    /** Or Liberty would send a redirect of its own, with this node's scheme. */
    private static AuthenticationStatus answered(HttpServletResponse response) throws IOException {
        response.flushBuffer();
        return AuthenticationStatus.SEND_CONTINUE;
    }
}
