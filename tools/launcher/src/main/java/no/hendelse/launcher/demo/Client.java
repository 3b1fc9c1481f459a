package no.hendelse.launcher.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the application as its users and providers do. */
public final class Client {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final String url;
    private final String token;
    private final Duration patience;

    public record Reply(int status, String contentType, String body) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        public String text(String field) {
            return json().required(field).asString();
        }

        public List<JsonNode> items() {
            return json().required("items").valueStream().toList();
        }
    }

    public Client(String url, String token) {
        this(url, token, Duration.ofMinutes(1));
    }

    public Client(String url, String token, Duration patience) {
        this.patience = patience;
        this.url = url;
        this.token = token;
    }

    public Reply get(String path) {
        return send(request(path).header("Authorization", "Bearer " + token));
    }

    /** Sends text as it is, and anything else as JSON. The headers are names and values in turn. */
    public Reply post(String path, Object body, String... headers) {
        return post(request(path).header("Authorization", "Bearer " + token), body, headers);
    }

    public Reply put(String path, Object body) {
        return send(request(path)
                .header("Authorization", "Bearer " + token)
                .PUT(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body))));
    }

    public Reply stripeWebhook(String body, String signature) {
        return webhook("stripe", body, "Stripe-Signature", signature);
    }

    public Reply webhook(String provider, String body, String... headers) {
        return post(request("/webhooks/" + provider), body, headers);
    }

    private static Reply post(HttpRequest.Builder request, Object body, String... headers) {
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return send(request.POST(HttpRequest.BodyPublishers.ofString(
                body instanceof String text ? text : JsonMapper.shared().writeValueAsString(body))));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path))
                .timeout(patience)
                .header("Content-Type", "application/json");
    }

    private static Reply send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(
                    response.statusCode(),
                    response.headers().firstValue("Content-Type").orElse(""),
                    response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
