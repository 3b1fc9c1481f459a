package no.hendelse.webapp.admission;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import no.hendelse.bus.Environment;
import no.hendelse.http.Problem;
import no.hendelse.http.RawBody;
import no.hendelse.webapp.login.Caller;

/**
 * Lets a request go on only once its body has arrived. A slow sender then holds no turn of sandbox's, and forms get the
 * deadline that the container would not give them.
 */
public class WholeBody extends HttpFilter {
    private static final long serialVersionUID = 1L;

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (request.getContentLengthLong() <= 0 && request.getHeader("Transfer-Encoding") == null) {
            chain.doFilter(request, response);
            return;
        }
        // All of an environment's tokens count as one sender, so that many tokens of sandbox cannot keep out live.
        String login = Caller.find(request)
                .map(caller -> caller.environment().map(Environment::id).orElse(caller.name()))
                .orElse(null);
        try (RawBody body = RawBody.receive(request, login)) {
            chain.doFilter(new ReadRequest(request, body), response);
        } catch (Problem refusal) {
            refusal.write(response);
        }
    }
}
