package no.hendelse.webapp.login;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import no.hendelse.bus.Environment;

/** Runs an API call in its token's environment. Nothing else in the request has a say. */
@WebFilter(
        urlPatterns = {
            "/api/*",
            "/platform/event-bus/replay/*",
            "/platform/event-bus/discard/*",
            "/platform/event-bus/retry/*"
        },
        dispatcherTypes = {DispatcherType.REQUEST, DispatcherType.ASYNC})
public class TokenEnvironment extends HttpFilter {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try (Environment.Scope ignored =
                Caller.of(request).environment().orElseThrow().enter()) {
            chain.doFilter(request, response);
        }
    }
}
