package no.hendelse.it.service;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.support.Json;
import no.hendelse.bus.support.Setting;

@Subscriber("receipts")
public class Receipts {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Handles(external = true)
    void on(FromMonolith.Sale sale, Delivery delivery) throws IOException, InterruptedException {
        String data = Json.MAPPER.writeValueAsString(Map.of(
                "threadId", sale.bookingId(), "tenantId", sale.tenantId(), "recipientEmail", "books@example.com"));
        HttpResponse<String> answer = http.send(
                HttpRequest.newBuilder(URI.create(Setting.named("monolith.url").require() + "/api/bus/events"))
                        .header(
                                "Authorization",
                                "Bearer " + Setting.named("monolith.token").require())
                        .headers(
                                "ce-specversion",
                                "1.0",
                                "ce-type",
                                "message.posted",
                                "ce-source",
                                "/receipts",
                                "ce-id",
                                delivery.id())
                        .POST(HttpRequest.BodyPublishers.ofString(data))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 202) {
            throw new IOException(answer.body());
        }
    }
}
