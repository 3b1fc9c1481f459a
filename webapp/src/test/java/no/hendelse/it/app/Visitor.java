package no.hendelse.it.app;

import static no.hendelse.it.app.ApplicationTestBase.app;
import static no.hendelse.it.app.ApplicationTestBase.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;
import no.hendelse.it.support.Application;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StripeStandIn;
import tools.jackson.databind.JsonNode;

/** One of many clients that use the application at once. Its name is its tenant, and marks all that it sends. */
final class Visitor {
    final int number;
    final String name;
    final Environment environment;

    /** Each method and path that it has sent, such as {@code get /api/bookings}. */
    final Set<String> calls = ConcurrentHashMap.newKeySet();

    private final Client client;

    Visitor(int number, Environment environment) {
        this.number = number;
        this.name = "visitor-%02d".formatted(number);
        this.environment = environment;
        this.client = isLive() ? app.live : app.sandbox;
    }

    boolean isLive() {
        return environment == Environment.LIVE;
    }

    String email() {
        return name + "@example.com";
    }

    Client.Reply get(String path) {
        return get(path, 200);
    }

    Client.Reply get(String path, int status) {
        return checked("get", path, status, client.get(path));
    }

    Client.Reply post(String path, Object body, int status, String... headers) {
        return checked("post", path, status, client.post(path, body, headers));
    }

    Client.Reply put(String path, Object body) {
        return checked("put", path, 200, client.put(path, body));
    }

    /** An operator's command, with this visitor's name as its reason. */
    Client.Reply command(String path, int status, Object... fields) {
        Map<Object, Object> body = new ConcurrentHashMap<>(Map.of("reason", name));
        for (int i = 0; i < fields.length; i += 2) {
            body.put(fields[i], fields[i + 1]);
        }
        return post(path, body, status);
    }

    /** Returns the booking's id. */
    String book(String provider) {
        Client.Reply booked = post(
                "/api/bookings",
                ApplicationTestBase.booking("tenantId", name, "email", email(), "provider", provider),
                201);
        assertThat(booked.text("tenantId")).isEqualTo(name);
        return booked.text("id");
    }

    /** As Debezium would send it, in its wrapper and with names like {@code user_id}. */
    void publish(String topic, Map<String, ?> data) {
        Map<String, Object> payload = new HashMap<>();
        data.forEach(
                (field, value) -> payload.put(field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT), value));
        post(
                "/api/bus/events",
                Providers.cloudEvent(topic, Map.of("schema", Map.of(), "payload", payload)),
                202,
                "Content-Type",
                "application/cloudevents+json");
    }

    void stripeSends(String type, Map<String, ?> object) {
        checked(
                "post",
                "/webhooks/stripe",
                200,
                ApplicationTestBase.signed(
                        StripeStandIn.event(type, isLive(), object),
                        isLive() ? Application.LIVE_SECRET : Application.SANDBOX_SECRET));
    }

    List<String> column(String path, String field) {
        return get(path).items().stream()
                .map(item -> item.required(field).asString())
                .toList();
    }

    /** Waits until a list has items, which must all have this value, and returns the first. */
    JsonNode awaitOwn(String path, String field, String value) {
        eventually(() -> assertThat(get(path).items()).as(path).isNotEmpty());
        List<JsonNode> items = get(path).items();
        assertThat(items)
                .as(path)
                .extracting(item -> item.required(field).asString())
                .containsOnly(value);
        return items.get(0);
    }

    /** For a list that has no filter: a parameter that only this visitor sends must come back in the refusal. */
    void listUnfiltered(String path) {
        assertThat(get(path).json().has("items")).isTrue();
        assertThat(get(path + "?" + name + "=1", 400).text("detail")).startsWith(name + " is not a known parameter");
    }

    private Client.Reply checked(String method, String path, int status, Client.Reply reply) {
        calls.add(method + " " + path.replaceFirst("\\?.*", ""));
        assertThat(reply.status())
                .as("%s of %s: %s %s: %s", name, environment, method, path, reply.body())
                .isEqualTo(status);
        return reply;
    }
}
