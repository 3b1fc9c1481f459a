package no.hendelse.webapp.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.support.Setting;
import no.hendelse.console.Roles;
import no.hendelse.http.Forms;
import no.hendelse.platform.PublicUrl;

/** OpenID Connect, for the login alone. It keeps its state in a cookie and ends in our own, so it needs no sticky sessions. */
final class SingleSignOn {
    static final String PATH = "/login/sso";

    private static final Logger LOG = Logger.getLogger(SingleSignOn.class.getName());
    private static final Setting ISSUER = Setting.named("oidc.issuer");
    private static final Setting CLIENT_ID = Setting.named("oidc.client.id");
    private static final Setting CLIENT_SECRET = Setting.named("oidc.client.secret");

    /** The state ends its name, so two tabs can log in at once. Its value is the verifier and the page that was asked for. */
    private static final String COOKIE = "hendelse_sso_";

    private static final Pattern COOKIE_VALUE = Pattern.compile("([\\w-]{43})\\.(.*)");
    private static final Duration TIME_AT_PROVIDER = Duration.ofMinutes(30);

    private SingleSignOn() {}

    static boolean isConfigured() {
        return ISSUER.findUrl().isPresent();
    }

    static void check() {
        if (isConfigured()) {
            Stream.of(CLIENT_ID, CLIENT_SECRET).forEach(Setting::require);
            requireTls(ISSUER, ISSUER.findUrl().orElseThrow());
            requireTls(Setting.named("public.url"), PublicUrl.of(PATH));
        }
    }

    private static void requireTls(Setting setting, URI url) {
        if (!url.getScheme().equalsIgnoreCase("https")
                && !String.valueOf(url.getHost()).matches("(?i)localhost|127\\.0\\.0\\.1")) {
            throw setting.invalid("must start with https:// for single sign-on, unless its host is localhost");
        }
    }

    /** Sends the browser to the provider. */
    static void begin(String next, HttpServletRequest request, HttpServletResponse response) throws SignOnRefusal {
        State state = new State(12);
        CodeVerifier verifier = new CodeVerifier();
        try {
            URI page = provider().loginPage(setting("scopes", "openid profile email"), state, verifier);
            response.addCookie(cookie(
                    request,
                    state.getValue(),
                    verifier.getValue() + "." + URLEncoder.encode(next, UTF_8),
                    TIME_AT_PROVIDER));
            Forms.redirect(response, page.toString());
        } catch (IOException | ParseException | IllegalArgumentException e) {
            throw failure(e);
        }
    }

    /** The page that was asked for, when the browser comes back from the provider. */
    static Optional<String> next(HttpServletRequest request) {
        return begun(request).map(value -> URLDecoder.decode(value.group(2), UTF_8));
    }

    /** Checks what the browser brings back. */
    static Caller finish(HttpServletRequest request, HttpServletResponse response) throws SignOnRefusal {
        Matcher begun = begun(request)
                .orElseThrow(() -> new SignOnRefusal(
                        400,
                        "Single sign-on took too long, or did not begin in this browser at " + PublicUrl.of("")
                                + ". Try again."));
        response.addCookie(cookie(request, request.getParameter("state"), "", Duration.ZERO));
        String code = requireNonNullElse(request.getParameter("code"), "");
        if (code.isBlank()) {
            throw new SignOnRefusal(
                    403,
                    "Single sign-on failed. The provider says: "
                            + requireNonNullElse(
                                    request.getParameter("error_description"),
                                    requireNonNullElse(request.getParameter("error"), "nothing")));
        }
        String name = setting("name.claim", "preferred_username");
        Groups groups = new Groups(
                setting("groups.claim", "groups"),
                setting("operator.group", Roles.OPERATOR),
                setting("viewer.group", Roles.VIEWER));
        try {
            Map<String, Object> claims = provider()
                    .claims(
                            CLIENT_SECRET.require(),
                            code,
                            new CodeVerifier(begun.group(1)),
                            Set.copyOf(List.of(name, groups.claim())));
            return Caller.person(
                    String.valueOf(claims.getOrDefault(name, claims.get("sub"))), groups.isOperator(claims));
        } catch (IOException | ParseException | BadJOSEException | JOSEException e) {
            throw failure(e);
        }
    }

    private static Optional<Matcher> begun(HttpServletRequest request) {
        return LoginCookie.valuesOf(request, COOKIE + request.getParameter("state"))
                .map(COOKIE_VALUE::matcher)
                .filter(Matcher::matches)
                .findFirst();
    }

    private static Cookie cookie(HttpServletRequest request, String state, String value, Duration lifetime) {
        Cookie cookie = LoginCookie.cookie(request, COOKIE + state, value, lifetime);
        cookie.setPath(PATH);
        return cookie;
    }

    private static OpenIdProvider provider() throws IOException, ParseException {
        return new OpenIdProvider(ISSUER.findUrl().orElseThrow(), CLIENT_ID.require(), PublicUrl.of(PATH));
    }

    private static SignOnRefusal failure(Exception cause) {
        LOG.warning("Single sign-on failed: " + cause);
        return new SignOnRefusal(
                502,
                cause instanceof SocketTimeoutException || cause.getCause() instanceof SocketTimeoutException
                        ? "Single sign-on failed, because the provider did not answer in time."
                        : "Single sign-on failed. The server's log has the cause.");
    }

    private static String setting(String name, String fallback) {
        return Setting.named("oidc." + name).find().orElse(fallback);
    }
}
