package no.hendelse.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.console.Roles;
import no.hendelse.http.Forms;

/**
 * Lets only viewers and operators see a page, and runs it in the environment that its {@code env} parameter names.
 * Every link and form carries that parameter, so two tabs never act on each other's environment.
 */
@WebFilter({
    PageMappings.OVERVIEW,
    PageMappings.OVERVIEW + ".xhtml",
    PageMappings.DEAD_LETTERS,
    PageMappings.DEAD_LETTERS + ".xhtml"
})
public class PageFilter extends HttpFilter {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!request.isUserInRole(Roles.VIEWER) && !request.isUserInRole(Roles.OPERATOR)) {
            response.sendError(HttpServletResponse.SC_FORBIDDEN);
            return;
        }
        if (Forms.refuseOversized(request, response)) {
            return;
        }
        request.setCharacterEncoding(UTF_8.name());
        String asked = request.getParameter("env");
        // A page may open on live by default, but an action must say where it acts.
        Optional<Environment> environment = asked == null
                        && !request.getMethod().equals("POST")
                ? Optional.of(Environment.LIVE)
                : Optional.ofNullable(asked).flatMap(Environment::parse).filter(DataSources.environments()::contains);
        if (environment.isEmpty()) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST, "env must be live or sandbox");
            return;
        }
        Csrf.offer(request, response);
        if (request.getMethod().equals("POST") && !Csrf.isFromOurPage(request)) {
            Forms.redirect(
                    response,
                    request.getRequestURI() + "?env=" + environment.get().id() + "&expired=true");
            return;
        }
        request.setAttribute(NoBackDoor.CHECKED, true);
        response.setHeader("Cache-Control", "no-store");
        response.setHeader("X-Frame-Options", "DENY");
        response.setHeader("X-Content-Type-Options", "nosniff");
        try (Environment.Scope ignored = environment.get().enter()) {
            chain.doFilter(request, response);
        }
    }
}
