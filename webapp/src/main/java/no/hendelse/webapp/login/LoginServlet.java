package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.regex.Pattern;
import no.hendelse.http.Forms;
import no.hendelse.http.Problem;

/** The login page, which lets in the local admin or goes on to the OpenID provider. */
@WebServlet({"/login", SingleSignOn.PATH, "/logout"})
public class LoginServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final String ADMIN = "admin";
    private static final String CONSOLE = "/platform/event-bus";

    /** Only our own pages, so that a link to the login cannot send anyone to another site. */
    private static final Pattern NEXT = Pattern.compile(CONSOLE + "[!-~]*");

    @Inject
    Secrets secrets;

    @Inject
    LoginCookie cookie;

    @Inject
    LoginLimit limit;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getServletPath().equals(SingleSignOn.PATH) && SingleSignOn.isConfigured()) {
            signOn(request, response);
        } else {
            show(
                    request,
                    response,
                    HttpServletResponse.SC_OK,
                    request.getParameter("undone") == null
                            ? ""
                            : "Your login had ended, so nothing was done. Log in to go on where you were.");
        }
    }

    private void signOn(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        try {
            if (request.getParameter("state") == null) {
                SingleSignOn.begin(next(request), request, response);
            } else {
                enter(SingleSignOn.finish(request, response), request, response);
            }
        } catch (SignOnRefusal refusal) {
            show(request, response, refusal.status(), requireNonNull(refusal.getMessage()));
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (Forms.refuseOversized(request, response)) {
            return;
        }
        if (!requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "same-origin")
                .equals("same-origin")) {
            Problem.write(
                    response, HttpServletResponse.SC_FORBIDDEN, "A page on another site may not make this request");
        } else if (request.getServletPath().equals("/logout")) {
            cookie.end(request, response);
            Forms.redirect(response, "/login");
        } else if (!limit.admit(request.getRemoteAddr(), Instant.now())) {
            response.setHeader("Retry-After", String.valueOf(LoginLimit.WINDOW.toSeconds()));
            show(
                    request,
                    response,
                    429,
                    LoginLimit.PER_MINUTE + " logins from this address have failed. Wait a minute and try again.");
        } else if (secrets.isAdminPassword(parameter(request, "password"))
                && parameter(request, "username").strip().equalsIgnoreCase(ADMIN)) {
            limit.succeeded(request.getRemoteAddr());
            enter(Caller.person(ADMIN, true), request, response);
        } else {
            show(request, response, HttpServletResponse.SC_UNAUTHORIZED, "The user name or password is wrong.");
        }
    }

    private void enter(Caller person, HttpServletRequest request, HttpServletResponse response) {
        cookie.set(person, request, response);
        Forms.redirect(response, next(request));
    }

    /** The page that was asked for. */
    private static String next(HttpServletRequest request) {
        String next = SingleSignOn.next(request).orElse(parameter(request, "next"));
        return NEXT.matcher(next).matches() ? next : CONSOLE;
    }

    private void show(HttpServletRequest request, HttpServletResponse response, int status, String refusal)
            throws IOException, ServletException {
        request.setAttribute("next", next(request));
        request.setAttribute("username", request.getMethod().equals("POST") ? parameter(request, "username") : "");
        request.setAttribute("hasAdmin", secrets.hasAdmin());
        request.setAttribute(
                "signOn",
                SingleSignOn.isConfigured()
                        ? SingleSignOn.PATH + "?next=" + URLEncoder.encode(next(request), UTF_8)
                        : "");
        Refused.showPage("/login.xhtml", status, refusal, request, response);
    }

    private static String parameter(HttpServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "");
    }
}
