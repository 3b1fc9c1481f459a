package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.SecurityContext;
import jakarta.security.enterprise.authentication.mechanism.http.AuthenticationParameters;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.http.Forms;
import no.hendelse.http.Problem;

/** The login page, which lets in the local admin or goes on to the OpenID provider. */
@WebServlet({"/login", SingleSignOn.PATH, "/logout"})
public class LoginServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final String ADMIN = "admin";
    private static final String CONSOLE = "/platform/event-bus";

    /** Remembers the page that was asked for while the browser is at the provider. */
    private static final String NEXT_COOKIE = "hendelse_next";

    /** Only our own pages, so that a link to the login cannot send anyone to another site. */
    private static final Pattern NEXT = Pattern.compile(CONSOLE + "[\\w/.?=&%+*:-]*");

    @Inject
    SecurityContext security;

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
            show(request, response, HttpServletResponse.SC_OK, "");
        }
    }

    private void signOn(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        if (request.getParameter("state") == null) {
            response.addCookie(LoginCookie.cookie(
                    request, NEXT_COOKIE, ownPage(parameter(request, "next")), Duration.ofMinutes(10)));
        }
        AuthenticationStatus status = security.authenticate(request, response, AuthenticationParameters.withParams());
        Optional<Caller> person =
                status == AuthenticationStatus.SUCCESS ? SingleSignOn.person(security) : Optional.empty();
        if (person.isPresent()) {
            String next = Stream.ofNullable(request.getCookies())
                    .flatMap(Stream::of)
                    .filter(remembered -> remembered.getName().equals(NEXT_COOKIE))
                    .map(Cookie::getValue)
                    .findFirst()
                    .orElse(CONSOLE);
            enter(person.get(), next, request, response);
        } else if (status == AuthenticationStatus.SUCCESS) {
            show(
                    request,
                    response,
                    HttpServletResponse.SC_FORBIDDEN,
                    "Your account is in neither the operators' nor the viewers' group.");
        } else if (status != AuthenticationStatus.SEND_CONTINUE && !response.isCommitted()) {
            show(
                    request,
                    response,
                    HttpServletResponse.SC_UNAUTHORIZED,
                    "Single sign-on failed. The server's log has the cause.");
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
            cookie.clear(request, response);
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
            enter(Caller.person(ADMIN, true), parameter(request, "next"), request, response);
        } else {
            show(request, response, HttpServletResponse.SC_UNAUTHORIZED, "The user name or password is wrong.");
        }
    }

    private void enter(Caller person, String next, HttpServletRequest request, HttpServletResponse response) {
        cookie.set(person, request, response);
        Forms.redirect(response, ownPage(next));
    }

    private static String ownPage(String next) {
        return NEXT.matcher(next).matches() ? next : CONSOLE;
    }

    private void show(HttpServletRequest request, HttpServletResponse response, int status, String refusal)
            throws IOException, ServletException {
        response.setStatus(status);
        response.setHeader(
                "Content-Security-Policy",
                "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'");
        request.setAttribute("refusal", refusal);
        request.setAttribute("hasAdmin", secrets.hasAdmin());
        request.setAttribute(
                "signOn",
                SingleSignOn.isConfigured()
                        ? SingleSignOn.PATH + "?next=" + URLEncoder.encode(parameter(request, "next"), UTF_8)
                        : "");
        request.getRequestDispatcher("/login.xhtml").forward(request, response);
    }

    private static String parameter(HttpServletRequest request, String name) {
        return requireNonNullElse(request.getParameter(name), "");
    }
}
