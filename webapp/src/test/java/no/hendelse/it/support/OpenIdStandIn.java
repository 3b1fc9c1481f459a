package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** An OpenID provider on loopback, with the code flow and RS256. It signs in whoever the test has said, without asking. */
public final class OpenIdStandIn implements AutoCloseable {
    public static final String CLIENT = "console";
    public static final String SECRET = "oidc-client-secret-of-the-stand-in";

    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final KeyPair published = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    private final Map<String, Map<String, Object>> claimsByCode = new ConcurrentHashMap<>();
    private volatile CountDownLatch awake = new CountDownLatch(0);
    private volatile KeyPair signing = published;
    private volatile Map<String, Object> user = Map.of();

    public OpenIdStandIn(Certificate certificate) throws IOException, GeneralSecurityException {
        server.setHttpsConfigurator(new HttpsConfigurator(certificate.context()));
        server.createContext(
                "/.well-known/openid-configuration",
                exchange -> answer(
                        exchange,
                        Map.of(
                                "issuer",
                                url(),
                                "authorization_endpoint",
                                url() + "/authorize",
                                "token_endpoint",
                                url() + "/token",
                                "userinfo_endpoint",
                                url() + "/userinfo",
                                "jwks_uri",
                                url() + "/keys",
                                "response_types_supported",
                                List.of("code"),
                                "subject_types_supported",
                                List.of("public"),
                                "id_token_signing_alg_values_supported",
                                List.of("RS256"))));
        RSAPublicKey key = (RSAPublicKey) published.getPublic();
        server.createContext(
                "/keys",
                exchange -> answer(
                        exchange,
                        Map.of(
                                "keys",
                                List.of(Map.of(
                                        "kty",
                                        "RSA",
                                        "kid",
                                        "1",
                                        "use",
                                        "sig",
                                        "alg",
                                        "RS256",
                                        "n",
                                        base64(key.getModulus().toByteArray()),
                                        "e",
                                        base64(key.getPublicExponent().toByteArray()))))));
        server.createContext("/authorize", this::authorize);
        server.createContext("/token", this::token);
        server.createContext("/userinfo", exchange -> answer(exchange, user));
        server.start();
    }

    public String url() {
        return "https://localhost:" + server.getAddress().getPort();
    }

    public void signsIn(String name, String group) {
        user = Map.of("sub", name, "preferred_username", name, "groups", List.of("staff", group));
        signing = published;
    }

    /** Answers no request for a token until the latch opens. */
    public CountDownLatch hangs() {
        awake = new CountDownLatch(1);
        signsIn("patient", "staff");
        return awake;
    }

    public void signsWithAnotherKey() throws GeneralSecurityException {
        signing = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    }

    private void authorize(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> asked = form(exchange.getRequestURI().getRawQuery());
            long now = Instant.now().getEpochSecond();
            Map<String, Object> claims = new HashMap<>(user);
            claims.putAll(
                    Map.of("iss", url(), "aud", CLIENT, "iat", now, "exp", now + 300, "nonce", asked.get("nonce")));
            String code = UUID.randomUUID().toString();
            claimsByCode.put(code, claims);
            exchange.getResponseHeaders()
                    .set(
                            "Location",
                            asked.get("redirect_uri") + "?code=" + code + "&state="
                                    + URLEncoder.encode(asked.get("state"), UTF_8));
            exchange.sendResponseHeaders(302, -1);
        }
    }

    private void token(HttpExchange exchange) throws IOException {
        Map<String, String> asked = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        assertThat(asked).containsEntry("client_secret", SECRET);
        String unsigned = Stream.of(
                        Map.of("alg", "RS256", "kid", "1", "typ", "JWT"), claimsByCode.remove(asked.get("code")))
                .map(part -> base64(JsonMapper.shared().writeValueAsBytes(part)))
                .collect(Collectors.joining("."));
        try {
            awake.await();
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(signing.getPrivate());
            signature.update(unsigned.getBytes(UTF_8));
            answer(
                    exchange,
                    Map.of(
                            "token_type",
                            "Bearer",
                            "access_token",
                            "opaque",
                            "expires_in",
                            300,
                            "id_token",
                            unsigned + "." + base64(signature.sign())));
        } catch (GeneralSecurityException | InterruptedException e) {
            throw new IOException(e);
        }
    }

    private static Map<String, String> form(String encoded) {
        return Stream.of(encoded.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static void answer(HttpExchange exchange, Map<String, ?> json) throws IOException {
        try (exchange) {
            byte[] body = JsonMapper.shared().writeValueAsBytes(json);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
