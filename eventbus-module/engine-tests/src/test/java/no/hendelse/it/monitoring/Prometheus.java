package no.hendelse.it.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import no.hendelse.bus.support.Json;
import no.hendelse.launcher.Ports;
import no.hendelse.monitoring.Metrics;
import tools.jackson.databind.JsonNode;

/** A real Prometheus on loopback. It scrapes the same metrics as the nodes {@code a} and {@code b}, and gets no answer from {@code c}. */
final class Prometheus implements AutoCloseable {
    private static final String CONFIGURATION = """
            scrape_configs:
              - job_name: shop
                scrape_interval: 500ms
                static_configs:
                  - {targets: ["127.0.0.1:%1$d"], labels: {instance: a}}
                  - {targets: ["127.0.0.1:%1$d"], labels: {instance: b}}
                  - {targets: ["127.0.0.1:%1$d"], labels: {instance: c, __metrics_path__: /missing}}
            """;

    private final HttpServer target = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final HttpClient client = HttpClient.newHttpClient();
    private final String address = "127.0.0.1:" + Ports.pick();
    private final Path log;
    private final Process process;

    Prometheus(String program, Path folder) throws IOException {
        Path configuration = Files.writeString(
                folder.resolve("prometheus.yml"),
                CONFIGURATION.formatted(target.getAddress().getPort()));
        log = folder.resolve("log");
        process = new ProcessBuilder(
                        program,
                        "--config.file=" + configuration,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        target.start();
    }

    void scrape(Supplier<String> metrics) {
        target.createContext("/metrics", exchange -> {
            try (exchange) {
                byte[] body = metrics.get().getBytes(UTF_8);
                exchange.getResponseHeaders().add("Content-Type", Metrics.MEDIA_TYPE);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }

    JsonNode instant(String query) {
        return get("query?query=" + encode(query)).required("result");
    }

    /** Over the last second. */
    JsonNode range(String query) {
        Instant end = Instant.now();
        return get("query_range?step=1&start=" + end.minusSeconds(1) + "&end=" + end + "&query=" + encode(query))
                .required("result");
    }

    List<String> labelValues(String selector, String label) {
        return get("label/" + label + "/values?" + encode("match[]") + "=" + encode(selector))
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    /** Fails as an assertion does, so that a test can wait for Prometheus to start. */
    private JsonNode get(String call) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + "/api/v1/" + call))
                .build();
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode())
                    .as("%s: %s", call, response.body())
                    .isEqualTo(200);
            return Json.MAPPER.readTree(response.body()).required("data");
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("Prometheus does not answer. Its log is " + log, e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        target.stop(0);
    }
}
