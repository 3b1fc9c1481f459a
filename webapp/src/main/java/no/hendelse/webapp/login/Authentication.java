package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism;
import jakarta.security.enterprise.authentication.mechanism.http.HttpMessageContext;
import jakarta.security.enterprise.credential.UsernamePasswordCredential;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.Environment;
import no.hendelse.console.Roles;
import no.hendelse.http.Forms;

/**
 * Tokens for the API and the login for pages, and never the other way round. A page picks its environment in the URL,
 * which a token must not do; and an API that took a cookie could be called by another site.
 */
@ApplicationScoped
public class Authentication implements HttpAuthenticationMechanism {
    private static final String ADMIN = "admin";
    private static final Pattern API = Pattern.compile("/api(/.*)?|/platform/event-bus/(replay|discard)(/.*)?");
    private static final Pattern BEARER = Pattern.compile("(?i)\\s*Bearer\\s+(\\S.*?)\\s*");

    @Inject
    Secrets secrets;

    @Inject
    LoginCookie cookie;

    @Override
    public AuthenticationStatus validateRequest(
            HttpServletRequest request, HttpServletResponse response, HttpMessageContext context) {
        if (context.getAuthParameters().getCredential() instanceof UsernamePasswordCredential credential) {
            if (!secrets.isAdminPassword(credential.getPasswordAsString())
                    || !credential.getCaller().strip().equalsIgnoreCase(ADMIN)) {
                return AuthenticationStatus.SEND_FAILURE;
            }
            return asAdmin(context);
        }
        if (!context.isProtected()) {
            return context.doNothing();
        }
        String path = request.getServletPath() + requireNonNullElse(request.getPathInfo(), "");
        if (API.matcher(path).matches() || (path.startsWith("/metrics") && !cookie.isValid(request))) {
            return tokenEnvironment(request)
                    .map(environment -> context.notifyContainerAboutLogin(
                            environment.id() + "-token", Set.of(Roles.VIEWER, Roles.OPERATOR, "application")))
                    .orElseGet(context::responseUnauthorized);
        }
        if (cookie.isValid(request)) {
            return asAdmin(context);
        }
        String query = request.getQueryString();
        Forms.redirect(response, "/login?next=" + URLEncoder.encode(path + (query == null ? "" : "?" + query), UTF_8));
        try {
            // Or Liberty would send a redirect of its own, with this node's scheme.
            response.flushBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return AuthenticationStatus.SEND_CONTINUE;
    }

    /** The environment that the request's token belongs to. */
    public Optional<Environment> tokenEnvironment(HttpServletRequest request) {
        Matcher bearer = BEARER.matcher(requireNonNullElse(request.getHeader("Authorization"), ""));
        return bearer.matches() ? secrets.environmentOf(bearer.group(1)) : Optional.empty();
    }

    private static AuthenticationStatus asAdmin(HttpMessageContext context) {
        return context.notifyContainerAboutLogin(ADMIN, Set.of(Roles.VIEWER, Roles.OPERATOR));
    }
}
