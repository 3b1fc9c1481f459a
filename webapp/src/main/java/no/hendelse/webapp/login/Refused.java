package no.hendelse.webapp.login;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import no.hendelse.http.Problem;

/** The body of the server's own 401 and 403, as a problem document like every other error of the API. */
@WebServlet("/refused")
public class Refused extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (Objects.equals(
                request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE), HttpServletResponse.SC_FORBIDDEN)) {
            Problem.write(
                    response,
                    HttpServletResponse.SC_FORBIDDEN,
                    "This token or login does not have the right to do that");
        } else {
            response.setHeader("WWW-Authenticate", "Bearer");
            Problem.write(
                    response,
                    HttpServletResponse.SC_UNAUTHORIZED,
                    "Authorization must be 'Bearer TOKEN', with a live or a sandbox token that is not revoked");
        }
    }
}
