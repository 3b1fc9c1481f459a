package com.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

class OrdersIT {
    static String call(String method, String path) throws Exception {
        URI uri = URI.create("http://localhost:" + System.getProperty("port") + "/orders/" + path);
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Test
    void anOrderGetsAReceiptOnLiberty() throws Exception {
        call("POST", "coffee");

        await().untilAsserted(() -> assertThat(call("GET", "receipts")).contains("Thank you for the coffee"));
    }
}
