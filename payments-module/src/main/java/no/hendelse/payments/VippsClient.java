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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.RetryLater;
import no.hendelse.bus.support.Json;
import no.hendelse.webhooks.WebhookRequest;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;

/** Vipps MobilePay's ePayment and Report APIs, for the current environment. */
@ApplicationScoped
class VippsClient {
    private static final String PAYMENTS = "/epayment/v1/payments";
    private static final Duration TOKEN_MARGIN = Duration.ofMinutes(2);

    /** Another operation holds the payment; cancel later; no funds; capture later. */
    private static final Set<String> NOT_NOW = Set.of("6160", "6250", "6260", "6280");

    private static final String REFERENCE_EXISTS = "4150";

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

    /** Vipps has turned the request down for now. Under the same idempotency key it would again. */
    static final class NotNow extends IOException {
        private static final long serialVersionUID = 1L;

        private final String code;

        NotNow(String code, String message, @Nullable RetryLater wait) {
            super(message, wait);
            this.code = code;
        }

        /** Whether it may never pass, as when the booker's account lacks the money. */
        boolean mayLast() {
            return code.equals("6260");
        }
    }

    /** Vipps does not take our keys, or does not let them do this. */
    static final class Denied extends IOException {
        private static final long serialVersionUID = 1L;

        Denied(String message) {
            super(message);
        }
    }

    /** The path follows that of the payments. */
    JsonNode get(String path) throws IOException, InterruptedException {
        return send(authorized(PAYMENTS + path));
    }

    /** For the Report API, with a whole path. A denial is asked again, since the token alone may have been too old. */
    JsonNode report(String path) throws IOException, InterruptedException {
        try {
            return send(authorized(path));
        } catch (Denied first) {
            return send(authorized(path));
        }
    }

    /** The key has at most 50 characters. */
    JsonNode post(String path, String idempotencyKey, Map<String, ?> body) throws IOException, InterruptedException {
        return send(authorized(PAYMENTS + path)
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
        return request(path).header("Authorization", "Bearer " + token.value());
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
        } catch (PermanentFailure e) {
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
        Optional<RetryLater> wait = response.headers()
                .firstValue("Retry-After")
                .filter(value -> value.matches("\\d{1,6}"))
                .map(seconds -> RetryLater.notBefore(Duration.ofSeconds(Long.parseLong(seconds)), problem));
        String code = answer.path("extraDetails")
                .valueStream()
                .filter(detail -> detail.path("name").asString("").equalsIgnoreCase("ErrorCode"))
                .map(detail -> detail.path("reason").asString(""))
                .findFirst()
                .orElse("");
        if (NOT_NOW.contains(code)) {
            throw new NotNow(code, problem, wait.orElse(null));
        }
        if (wait.isPresent()) {
            throw wait.get();
        }
        if (status == 400 || code.equals(REFERENCE_EXISTS)) {
            throw new Refused(problem);
        }
        if (status == 404) {
            // About our settings, such as another sales unit's number, and no answer about the payment.
            throw new PermanentFailure(problem);
        }
        throw status == 401 || status == 403 ? new Denied(problem) : new IOException(problem);
    }

    private static String setting(String name) {
        return VippsAccount.setting(Environment.current(), name).require();
    }
}
