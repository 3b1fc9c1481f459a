package com.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Properties;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class OrdersIT {
    static final HttpClient HTTP = HttpClient.newHttpClient();

    /** With a body it is a POST. */
    static String call(String path, String body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://localhost:" + System.getProperty("port") + path))
                .headers(headers);
        if (body != null) {
            request.POST(HttpRequest.BodyPublishers.ofString(body));
        }
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
    }

    static String asAdmin(String path, String body) throws Exception {
        Properties generated = new Properties();
        generated.load(new StringReader(Files.readString(Path.of(".hendelse/services.env"))));
        byte[] login = ("admin:" + generated.getProperty("HENDELSE_ADMIN_PASSWORD")).getBytes(UTF_8);
        return call(path, body, "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    }

    @Test
    void ordersShipCarryTheirCallerAndTheListIsTheSameAfterARebuild() throws Exception {
        String tenant = UUID.randomUUID().toString();
        String[] caller = {"X-User", "anna@example.com", "X-Tenant", tenant, "X-Request-Id", "request-1"};
        for (int i = 0; i < 12; i++) {
            String order = "/shop/orders/" + call("/shop/orders?cents=500&email=anna@example.com", "", caller);
            call(order + "/pay", "", caller);
            call(order + "/reserve", "", caller);
        }
        String before = await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> call("/shop/orders", null, caller),
                        list -> list.lines()
                                        .filter(line -> line.endsWith(tenant + " order.shipped"))
                                        .count()
                                == 12);
        assertThat(asAdmin("/shop/api/bus/events?topic=order.shipped&tenantId=" + tenant, null))
                .contains("request-1")
                .doesNotContain("anna@");

        asAdmin("/shop/api/bus/rebuilds", "{\"subscriber\": \"order-list\", \"reason\": \"a test\"}");

        await().untilAsserted(() -> assertThat(asAdmin("/shop/api/bus/rebuilds?order=desc&limit=1", null))
                .contains("completed"));
        assertThat(call("/shop/orders", null, caller)).isEqualTo(before);
        assertThat(asAdmin("/platform/event-bus/subscribers", null)).contains("At most 5/s");
        assertThat(asAdmin("/shop/api/bus/metrics", null)).contains("hendelse_subscriber_breaker_open");
        assertThat(call("/health/ready", null, caller)).contains("live-database", "UP");
    }
}
