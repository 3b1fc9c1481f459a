package no.hendelse.webapp.login;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.SecurityContext;
import jakarta.security.enterprise.authentication.mechanism.http.AuthenticationParameters;
import jakarta.security.enterprise.credential.UsernamePasswordCredential;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.regex.Pattern;
import no.hendelse.http.Forms;

@WebServlet({"/login", "/logout"})
public class LoginServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final String CONSOLE = "/platform/event-bus";

    /** Only our own pages, so that a link to the login cannot send the admin to another site. */
    private static final Pattern NEXT = Pattern.compile(CONSOLE + "[\\w/.?=&%+-]*");

    @Inject
    SecurityContext security;

    @Inject
    LoginCookie cookie;

    @Inject
    LoginLimit limit;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        response.setHeader("X-Frame-Options", "DENY");
        request.getRequestDispatcher("/login.xhtml").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (Forms.refuseOversized(request, response)) {
            return;
        }
        if (request.getServletPath().equals("/logout")) {
            cookie.clear(request, response);
            Forms.redirect(response, "/login");
            return;
        }
        if (!limit.admit(request.getRemoteAddr(), Instant.now())) {
            response.setHeader("Retry-After", String.valueOf(LoginLimit.WINDOW.toSeconds()));
            refuse(
                    request,
                    response,
                    429,
                    LoginLimit.PER_MINUTE + " logins from this address have failed. Wait a minute and try again.");
            return;
        }
        UsernamePasswordCredential credential =
                new UsernamePasswordCredential(parameter(request, "username"), parameter(request, "password"));
        if (security.authenticate(
                        request, response, AuthenticationParameters.withParams().credential(credential))
                == AuthenticationStatus.SUCCESS) {
            String next = parameter(request, "next");
            limit.succeeded(request.getRemoteAddr());
            cookie.set(request, response);
            Forms.redirect(response, NEXT.matcher(next).matches() ? next : CONSOLE);
        } else {
            refuse(request, response, HttpServletResponse.SC_UNAUTHORIZED, "The user name or password is wrong.");
        }
    }

    private void refuse(HttpServletRequest request, HttpServletResponse response, int status, String reason)
            throws IOException, ServletException {
        request.setAttribute("refusal", reason);
        response.setStatus(status);
        doGet(request, response);
    }

    private static String parameter(HttpServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "");
    }
}
