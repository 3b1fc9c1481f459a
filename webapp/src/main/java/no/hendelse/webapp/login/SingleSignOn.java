package no.hendelse.webapp.login;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import jakarta.security.enterprise.AuthenticationException;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.SecurityContext;
import jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism;
import jakarta.security.enterprise.authentication.mechanism.http.HttpMessageContext;
import jakarta.security.enterprise.authentication.mechanism.http.OpenIdAuthenticationMechanismDefinition;
import jakarta.security.enterprise.authentication.mechanism.http.openid.ClaimsDefinition;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.support.Setting;
import no.hendelse.console.Roles;

/** OpenID Connect, for the login alone. It keeps its state in cookies and ends in our own, so it needs no sticky sessions. */
@Named
@ApplicationScoped
@OpenIdAuthenticationMechanismDefinition(
        providerURI = "#{singleSignOn.issuer}",
        clientId = "#{singleSignOn.clientId}",
        clientSecret = "#{singleSignOn.clientSecret}",
        redirectURI = "#{singleSignOn.callback}",
        scopeExpression = "#{singleSignOn.scopes}",
        claimsDefinition =
                @ClaimsDefinition(
                        callerNameClaim = "#{singleSignOn.nameClaim}",
                        callerGroupsClaim = "#{singleSignOn.groupsClaim}"),
        jwksConnectTimeout = 5000,
        jwksReadTimeout = 5000,
        useSession = false)
public class SingleSignOn {
    static final String PATH = "/login/sso";

    private static final Setting ISSUER = Setting.named("oidc.issuer");
    private static final Setting CLIENT_ID = Setting.named("oidc.client.id");
    private static final Setting CLIENT_SECRET = Setting.named("oidc.client.secret");
    private static final Setting PUBLIC_URL = Setting.named("public.url");

    static boolean isConfigured() {
        return ISSUER.findUrl().isPresent();
    }

    static void check() {
        if (isConfigured()) {
            Stream.of(CLIENT_ID, CLIENT_SECRET, PUBLIC_URL).forEach(Setting::require);
            URI url = PUBLIC_URL.findUrl().orElseThrow();
            if (!url.getScheme().equalsIgnoreCase("https") && !"localhost".equals(url.getHost())) {
                throw PUBLIC_URL.invalid(
                        "must start with https:// for single sign-on, whose cookies a browser sends only there and to localhost");
            }
        }
    }

    /** Sends the browser to the provider or, when it comes back, checks what it brings. */
    AuthenticationStatus authenticate(
            HttpAuthenticationMechanism openId,
            HttpServletRequest request,
            HttpServletResponse response,
            HttpMessageContext context)
            throws AuthenticationException {
        // The mechanism compares this with the address that it gave the provider, which is the proxy's.
        HttpServletRequest fromOutside = new HttpServletRequestWrapper(request) {
            @Override
            public StringBuffer getRequestURL() {
                return new StringBuffer(getCallback());
            }
        };
        return openId.validateRequest(fromOutside, response, context.withRequest(fromOutside));
    }

    /** Whoever the provider has just vouched for, if they are in one of the two groups. */
    static Optional<Caller> person(SecurityContext security) {
        boolean operator = security.isCallerInRole(setting("operator.group", Roles.OPERATOR));
        return operator || security.isCallerInRole(setting("viewer.group", Roles.VIEWER))
                ? Optional.of(Caller.person(security.getCallerPrincipal().getName(), operator))
                : Optional.empty();
    }

    public String getIssuer() {
        return ISSUER.findUrl().map(URI::toString).orElse("");
    }

    public String getClientId() {
        return CLIENT_ID.find().orElse("");
    }

    public String getClientSecret() {
        return CLIENT_SECRET.find().orElse("");
    }

    public String getCallback() {
        return PUBLIC_URL.findUrl().map(url -> url + PATH).orElse("");
    }

    public String[] getScopes() {
        return setting("scopes", "openid profile email").split("[,\\s]+", -1);
    }

    public String getNameClaim() {
        return setting("name.claim", "preferred_username");
    }

    public String getGroupsClaim() {
        return setting("groups.claim", "groups");
    }

    private static String setting(String name, String fallback) {
        return Setting.named("oidc." + name).find().orElse(fallback);
    }
}
