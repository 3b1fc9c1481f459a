package no.hendelse.webapp.login;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import no.hendelse.http.Problem;

/** The body of the server's own 401, 403 and 404: a page for a person, and a problem document for a program. */
@WebServlet("/refused")
public class Refused extends HttpServlet {
    private static final long serialVersionUID = 1L;

    /** Whether a request for this path is a person's. */
    public static boolean wantsPage(String path, HttpServletRequest request) {
        return !Authentication.API.matcher(path).matches()
                && (path.startsWith("/platform/")
                        || requireNonNullElse(request.getHeader("Accept"), "").contains("text/html"));
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
                ? code
                : HttpServletResponse.SC_NOT_FOUND;
        String path = String.valueOf(request.getAttribute(RequestDispatcher.ERROR_REQUEST_URI));
        if (status == HttpServletResponse.SC_UNAUTHORIZED) {
            response.setHeader("WWW-Authenticate", "Bearer");
            Problem.write(
                    response,
                    status,
                    "Authorization must be 'Bearer TOKEN', with a live or a sandbox token that is not revoked");
        } else if (wantsPage(path, request)) {
            showPage(
                    "/refused.xhtml",
                    status,
                    status == HttpServletResponse.SC_FORBIDDEN
                            ? "Only an operator may do that, and you are logged in as a viewer. Nothing was done."
                            : "There is no such page.",
                    request,
                    response);
        } else {
            Problem.write(
                    response,
                    status,
                    status == HttpServletResponse.SC_FORBIDDEN
                            ? "This token or login does not have the right to do that"
                            : "There is nothing at " + path);
        }
    }

    static void showPage(
            String page, int status, String refusal, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        response.setStatus(status);
        response.setHeader("Cache-Control", "no-store");
        response.setHeader(
                "Content-Security-Policy",
                "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'");
        request.setAttribute("refusal", refusal);
        request.getRequestDispatcher(page).forward(request, response);
    }
}
