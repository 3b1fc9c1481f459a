package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.support.Json;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;

/** Vipps MobilePay's ePayment API, for the current environment. */
@ApplicationScoped
class VippsClient {
    private static final String PAYMENTS = "/epayment/v1/payments";
    private static final Duration TOKEN_MARGIN = Duration.ofMinutes(2);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<Environment, Token> tokens = new ConcurrentHashMap<>();

    private record Token(String value, Instant renewAt) {}

    /** Vipps has turned the request down, and would again. */
    static final class Refused extends PermanentFailure {
        private static final long serialVersionUID = 1L;

        Refused(String message) {
            super(message);
        }
    }

    /** The path follows that of the payments. */
    JsonNode get(String path) throws IOException, InterruptedException {
        return send(authorized(path));
    }

    /** The key has at most 50 characters. */
    JsonNode post(String path, String idempotencyKey, Map<String, ?> body) throws IOException, InterruptedException {
        return send(authorized(path)
                .header("Idempotency-Key", idempotencyKey)
                .header("Content-Type", "application/json")
                // Sorted, since a retry with other bytes under the same key could count as another request.
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER
                        .writer()
                        .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                        .writeValueAsBytes(body))));
    }

    private HttpRequest.Builder authorized(String path) throws IOException, InterruptedException {
        Token token = tokens.get(Environment.current());
        if (token == null || token.renewAt().isBefore(Instant.now())) {
            token = newToken();
            tokens.put(Environment.current(), token);
        }
        return request(PAYMENTS + path).header("Authorization", "Bearer " + token.value());
    }

    private Token newToken() throws IOException, InterruptedException {
        try {
            JsonNode answer = send(request("/accesstoken/get")
                    .header("client_id", setting("client.id"))
                    .header("client_secret", setting("client.secret"))
                    .POST(HttpRequest.BodyPublishers.noBody()));
            return new Token(
                    answer.required("access_token").asString(),
                    Instant.now()
                            .plusSeconds(answer.path("expires_in").asLong(0))
                            .minus(TOKEN_MARGIN));
        } catch (Refused e) {
            // That is about our settings, and no answer about any payment.
            throw new IOException(e.getMessage());
        }
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(VippsAccount.base(Environment.current()) + path))
                .timeout(ProviderCalls.timeout())
                .header("Ocp-Apim-Subscription-Key", setting("subscription.key"))
                .header("Merchant-Serial-Number", setting("msn"))
                .header("Vipps-System-Name", "hendelse");
    }

    private JsonNode send(HttpRequest.Builder builder) throws IOException, InterruptedException {
        HttpRequest request = builder.build();
        HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        JsonNode answer = WebhookRequest.json(response.body());
        int status = response.statusCode();
        if (status / 100 == 2) {
            return answer;
        }
        String problem = "Vipps answered " + status + " to " + request.method() + " "
                + request.uri().getPath() + ": "
                + Stream.of("title", "detail", "extraDetails")
                        .map(answer::path)
                        .filter(part -> !part.isMissingNode())
                        .map(JsonNode::toString)
                        .collect(Collectors.joining(" "));
        if (status == 401) {
            tokens.remove(Environment.current());
        }
        Optional<String> seconds =
                response.headers().firstValue("Retry-After").filter(value -> value.matches("\\d{1,6}"));
        if (seconds.isPresent()) {
            throw new RetryLater(Duration.ofSeconds(Long.parseLong(seconds.get())), problem);
        }
        if (status == 400 || status == 404) {
            throw new Refused(problem);
        }
        throw new IOException(problem);
    }

    private static String setting(String name) {
        return VippsAccount.setting(Environment.current(), name).require();
    }
}
