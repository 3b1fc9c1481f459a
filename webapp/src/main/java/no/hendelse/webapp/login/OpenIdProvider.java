package no.hendelse.webapp.login;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.AccessToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The calls of OpenID Connect's code flow, each with a timeout. The server's own client has none, and hides why a login failed. */
final class OpenIdProvider {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int MOST_KEY_BYTES = 1 << 20;
    private static final String DISCOVERY = "/.well-known/openid-configuration";

    private final OIDCProviderMetadata metadata;
    private final ClientID client;
    private final URI callback;

    /** Reads the provider's addresses. */
    OpenIdProvider(URI issuer, String clientId, URI callback) throws IOException, ParseException {
        HTTPResponse discovered = send(new HTTPRequest(
                HTTPRequest.Method.GET, URI.create(issuer.toString().replace(DISCOVERY, "") + DISCOVERY)));
        discovered.ensureStatusCode(HTTPResponse.SC_OK);
        this.metadata = OIDCProviderMetadata.parse(discovered.getBody());
        this.client = new ClientID(clientId);
        this.callback = callback;
    }

    /** Where the browser logs in. Only whoever knows the verifier can use the code that it brings back. */
    URI loginPage(String scopes, State state, CodeVerifier verifier) {
        return new AuthenticationRequest.Builder(ResponseType.CODE, Scope.parse(scopes), client, callback)
                .endpointURI(metadata.getAuthorizationEndpointURI())
                .state(state)
                .nonce(nonceOf(verifier))
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build()
                .toURI();
    }

    /**
     * Redeems the code, and returns what the provider says of the person. Providers differ in where they put a claim,
     * so one that the ID token lacks is looked for in the access token, and then at the UserInfo endpoint.
     */
    Map<String, Object> claims(String clientSecret, String code, CodeVerifier verifier, Set<String> wanted)
            throws IOException, ParseException, BadJOSEException, JOSEException {
        TokenResponse answer = OIDCTokenResponseParser.parse(send(new TokenRequest.Builder(
                        metadata.getTokenEndpointURI(),
                        new ClientSecretPost(client, new Secret(clientSecret)),
                        new AuthorizationCodeGrant(new AuthorizationCode(code), callback, verifier))
                .build()
                .toHTTPRequest()));
        if (!(answer instanceof OIDCTokenResponse success)
                || success.getOIDCTokens().getIDToken() == null) {
            throw new ParseException("The provider gave no ID token"
                    + (answer.indicatesSuccess()
                            ? ""
                            : ": " + answer.toErrorResponse().getErrorObject().toJSONObject()));
        }
        OIDCTokens tokens = success.getOIDCTokens();
        Map<String, Object> claims = new HashMap<>(validator(tokens.getIDToken(), clientSecret)
                .validate(tokens.getIDToken(), nonceOf(verifier))
                .toJSONObject());
        claimsIn(tokens.getAccessToken()).forEach(claims::putIfAbsent);
        if (!claims.keySet().containsAll(wanted) && metadata.getUserInfoEndpointURI() != null) {
            HTTPResponse info = send(
                    new UserInfoRequest(metadata.getUserInfoEndpointURI(), tokens.getAccessToken()).toHTTPRequest());
            if (info.indicatesSuccess()
                    && Objects.equals(info.getBodyAsJSONObject().get("sub"), claims.get("sub"))) {
                info.getBodyAsJSONObject().forEach(claims::putIfAbsent);
            }
        }
        return claims;
    }

    private IDTokenValidator validator(JWT token, String clientSecret) throws IOException, BadJOSEException {
        if (!(token.getHeader().getAlgorithm() instanceof JWSAlgorithm algorithm)
                || !metadata.getIDTokenJWSAlgs().contains(algorithm)) {
            throw new BadJOSEException("The ID token is not signed in a way that the provider lists: "
                    + token.getHeader().getAlgorithm());
        }
        return JWSAlgorithm.Family.HMAC_SHA.contains(algorithm)
                ? new IDTokenValidator(metadata.getIssuer(), client, algorithm, new Secret(clientSecret))
                : new IDTokenValidator(
                        metadata.getIssuer(),
                        client,
                        algorithm,
                        metadata.getJWKSetURI().toURL(),
                        new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MOST_KEY_BYTES));
    }

    /** It came straight from the provider, beside an ID token that was checked. */
    private static Map<String, Object> claimsIn(AccessToken token) {
        try {
            return Optional.ofNullable(JWTParser.parse(token.getValue()).getJWTClaimsSet())
                    .map(set -> set.toJSONObject())
                    .orElse(Map.of());
        } catch (java.text.ParseException opaque) {
            return Map.of();
        }
    }

    private static Nonce nonceOf(CodeVerifier verifier) {
        return new Nonce(
                CodeChallenge.compute(CodeChallengeMethod.S256, verifier).getValue());
    }

    private static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        return request.send();
    }
}
