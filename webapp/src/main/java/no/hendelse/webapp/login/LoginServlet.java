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
import java.util.regex.Pattern;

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

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        response.setHeader("X-Frame-Options", "DENY");
        request.getRequestDispatcher("/login.xhtml").forward(request, response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getServletPath().equals("/logout")) {
            cookie.clear(request, response);
            response.sendRedirect("/login");
            return;
        }
        UsernamePasswordCredential credential =
                new UsernamePasswordCredential(parameter(request, "username"), parameter(request, "password"));
        if (security.authenticate(
                        request, response, AuthenticationParameters.withParams().credential(credential))
                == AuthenticationStatus.SUCCESS) {
            String next = parameter(request, "next");
            response.sendRedirect(NEXT.matcher(next).matches() ? next : CONSOLE);
        } else {
            request.setAttribute("refused", true);
            response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
            doGet(request, response);
        }
    }

    private static String parameter(HttpServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "");
    }
}
