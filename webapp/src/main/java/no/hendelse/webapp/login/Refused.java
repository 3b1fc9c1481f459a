package no.hendelse.webapp.login;

import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import no.hendelse.http.Problem;

/** The body of a 401, as a problem document like every other error of the API. */
@WebServlet("/unauthorized")
public class Refused extends HttpServlet {
    private static final long serialVersionUID = 1L;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader("WWW-Authenticate", "Bearer");
        Problem.write(
                response,
                HttpServletResponse.SC_UNAUTHORIZED,
                "Authorization must be 'Bearer TOKEN', with the live or the sandbox token");
    }
}
