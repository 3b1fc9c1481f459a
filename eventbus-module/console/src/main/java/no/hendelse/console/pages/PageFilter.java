package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.console.Roles;
import no.hendelse.http.Forms;

/**
 * Lets only viewers see a page and only operators post to one, and runs it in the environment that its {@code env}
 * parameter names. Every link and form carries that parameter, so two tabs never act on each other's environment.
 */
public class PageFilter extends HttpFilter {
    private static final long serialVersionUID = 1L;

    private static final Pattern FOR_OPERATORS = Pattern.compile(".*/(confirm|tokens)(\\.xhtml)?");

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean acts = !List.of("GET", "HEAD").contains(request.getMethod());
        if (!request.isUserInRole(Roles.OPERATOR)
                && (acts
                        || FOR_OPERATORS.matcher(request.getServletPath()).matches()
                        || !request.isUserInRole(Roles.VIEWER))) {
            response.sendError(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        if (Forms.refuseOversized(request, response)) {
            return;
        }
        request.setCharacterEncoding(UTF_8.name());
        String asked = request.getParameter("env");
        // A page may open on live by default, but an action must say where it acts.
        Optional<Environment> environment = asked == null && !acts
                ? Optional.of(Environment.LIVE)
                : Optional.ofNullable(asked).flatMap(Environment::parse).filter(DataSources.environments()::contains);
        if (environment.isEmpty()) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        Csrf.offer(request, response);
        if (acts && !Csrf.isFromOurPage(request)) {
            // The form's own address, which shows its preview again and says that nothing was done.
            Forms.redirect(
                    response,
                    request.getContextPath() + request.getServletPath() + "?"
                            + requireNonNullElse(
                                    request.getQueryString(),
                                    "env=" + environment.get().id()) + "&undone=true");
            return;
        }
        request.setAttribute(NoBackDoor.CHECKED, true);
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "same-origin");
        String nonce = UUID.randomUUID().toString();
        request.setAttribute("hendelse_nonce", nonce);
        response.setHeader(
                "Content-Security-Policy",
                "default-src 'none'; script-src 'nonce-" + nonce + "'; style-src 'self'; img-src data:;"
                        + " connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'");
        try (Environment.Scope ignored = environment.get().enter()) {
            chain.doFilter(request, response);
        }
    }
}
