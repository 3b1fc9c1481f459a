package no.hendelse.launcher.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.json.JsonMapper;

/** Enough of Stripe for the demo and the tests: it creates intents on loopback, and writes and signs their webhooks. */
public final class StripeStandIn implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Function<Call, Answer> answers;

    /** A request to create an intent. */
    public record Call(String apiKey, String idempotencyKey, Map<String, String> form) {
        public String bookingId() {
            return form.getOrDefault("metadata[hendelse_booking_id]", "");
        }
    }

    public record Answer(int status, Map<String, Object> body) {
        public static Answer intent(String id) {
            return new Answer(
                    200,
                    Map.of(
                            "id",
                            id,
                            "object",
                            "payment_intent",
                            "client_secret",
                            id + "_secret_standin",
                            "status",
                            "requires_payment_method"));
        }

        public static Answer outage() {
            return new Answer(
                    500,
                    Map.of(
                            "error",
                            Map.of("type", "api_error", "message", "The stand-in for Stripe is having an outage")));
        }
    }

    public StripeStandIn(Function<Call, Answer> answers) throws IOException {
        this.answers = answers;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/payment_intents", this::createIntent);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void createIntent(HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> form = Stream.of(
                            new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&"))
                    .map(pair -> pair.split("=", 2))
                    .collect(Collectors.toMap(
                            pair -> URLDecoder.decode(pair[0], UTF_8), pair -> URLDecoder.decode(pair[1], UTF_8)));
            Answer answer = answers.apply(new Call(
                    String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                            .replace("Bearer ", ""),
                    String.valueOf(exchange.getRequestHeaders().getFirst("Idempotency-Key")),
                    form));
            byte[] body = JsonMapper.shared().writeValueAsBytes(answer.body());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(answer.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    /** A webhook's body, with an id of its own. */
    public static String event(String type, boolean livemode, Map<String, ?> object) {
        return JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "id",
                        "evt_" + UUID.randomUUID().toString().replace("-", ""),
                        "object",
                        "event",
                        "type",
                        type,
                        "livemode",
                        livemode,
                        "data",
                        Map.of("object", object)));
    }

    /** The {@code Stripe-Signature} header for a body. */
    public static String signature(String body, String secret, Instant time) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return "t=" + time.getEpochSecond() + ",v1="
                    + HexFormat.of().formatHex(mac.doFinal((time.getEpochSecond() + "." + body).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
