package no.hendelse.webapp.login;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import no.hendelse.bus.Environment;
import no.hendelse.http.Problem;
import no.hendelse.http.SandboxLimit;

/** Runs an API call in its token's environment, and within sandbox's limit. Nothing else in the request has a say. */
public class TokenEnvironment extends HttpFilter {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try (Environment.Scope ignored =
                SandboxLimit.enter(Caller.of(request).environment().orElseThrow())) {
            chain.doFilter(request, response);
        } catch (Problem refusal) {
            refusal.write(response);
        }
    }
}
