package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static no.hendelse.it.app.Providers.cloudEvent;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import no.hendelse.bus.support.Json;
import no.hendelse.it.support.Application;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import org.junit.jupiter.api.Test;

/** What outside producers publish, and what Signicat calls back. */
class PublishingIT extends ApplicationTestBase {
    private static final String EVENTS = "/api/bus/events";
    private static final String STRUCTURED = "application/cloudevents+json; charset=UTF-8";
    private static final String BATCH = "application/cloudevents-batch+json";

    private static Client.Reply post(String type, Object body) {
        return sandbox.post(EVENTS, body, "Content-Type", type);
    }

    private static Map<String, Object> login(String user, String source, String id) {
        return Map.of(
                "specversion",
                "1.0",
                "id",
                id,
                "source",
                source,
                "type",
                "user.signed_in",
                "data",
                Map.of("userId", user));
    }

    @Test
    void allThreeModesAreTakenAndASourceAndIdCountOnce() {
        assertThat(atOnce(5, i -> post(STRUCTURED, login("first", "/a", "ø 1"))))
                .containsOnly(202);
        assertThat(sandbox.post(
                                EVENTS,
                                Map.of("userId", "again"),
                                "ce-specversion",
                                "1.0",
                                "ce-id",
                                "%C3%B8%201",
                                "ce-source",
                                "/a",
                                "ce-type",
                                "user.signed_in")
                        .text("duplicates"))
                .isEqualTo("1");
        sandbox.post(
                EVENTS,
                Map.of("userId", "binary"),
                "ce-specversion",
                "1.0",
                "ce-id",
                "2",
                "ce-source",
                "/a",
                "ce-type",
                "user.signed_in");
        assertThat(post(
                                BATCH,
                                List.of(
                                        login("other source", "/b", "2"),
                                        login("again", "/b", "2"),
                                        login("last", "/b", "3")))
                        .body())
                .isEqualTo("{\"accepted\":2,\"duplicates\":1}");
        assertThat(post(BATCH, List.of()).status()).isEqualTo(202);

        assertThat(column(EVENTS, "key")).containsExactly("first", "binary", "other source", "last");
    }

    @Test
    void whatOrdinaryProducersSendIsTaken() throws Exception {
        Map<String, Object> dapr = new HashMap<>(login("dapr", "/a", "1"));
        dapr.putAll(Map.of("type", "com.dapr.event.sent", "topic", "user.signed_in"));
        Map<String, Object> debezium = new HashMap<>(login("", "/a", "2"));
        debezium.put("data", Map.of("schema", Map.of(), "payload", Map.of("user_id", "debezium")));
        assertThat(post(BATCH, List.of(dapr, debezium)).status()).isEqualTo(202);
        String[] quoted = {
            "ce-specversion", "\"1.0\"", "ce-id", "\"3\"", "ce-source", "/a", "ce-type", "\"user.signed_in\""
        };
        assertThat(sandbox.post(EVENTS, "\0\0\0\0\7{\"UserId\": \"registry\"}", quoted)
                        .status())
                .isEqualTo(202);
        assertThat(postZipped(Json.MAPPER.writeValueAsString(login("gzip", "/a", "4")))
                        .statusCode())
                .isEqualTo(202);
        assertThat(postZipped(" ".repeat(20 << 20)).body()).contains("the limit of 1048576 bytes");

        assertThat(column(EVENTS, "key")).containsExactly("dapr", "debezium", "registry", "gzip");
    }

    private static HttpResponse<String> postZipped(String body) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = new GZIPOutputStream(bytes)) {
            zipped.write(body.getBytes(UTF_8));
        }
        HttpRequest request = HttpRequest.newBuilder(URI.create(app.settings.url() + EVENTS))
                .headers(
                        "Authorization",
                        "Bearer " + app.settings.require("SANDBOX_TOKEN"),
                        "Content-Type",
                        STRUCTURED,
                        "Content-Encoding",
                        "gzip")
                .POST(HttpRequest.BodyPublishers.ofByteArray(bytes.toByteArray()))
                .build();
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(request, HttpResponse.BodyHandlers.ofString());
    }

    private Client.Reply binary(String id, String... more) {
        return sandbox.post(
                EVENTS,
                Map.of("userId", "u"),
                Stream.concat(
                                Stream.of(
                                        "ce-specversion",
                                        "1.0",
                                        "ce-id",
                                        id,
                                        "ce-source",
                                        "my app",
                                        "ce-type",
                                        "user.signed_in"),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    @Test
    void headersAreTakenEncodedOrNotAndAttributesThatAreNotUsedAreNotJudged() {
        assertThat(binary("100%", "ce-subject", "50% off", "ce-time", "yesterday", "ce-tenant_id", "t")
                        .text("accepted"))
                .isEqualTo("1");
        assertThat(List.of("100%25", "\"100%\"", "\"1\\00%25\""))
                .allMatch(same -> binary(same).text("duplicates").equals("1"));
        // Neither is UTF-8, so they must not both become the replacement character.
        assertThat(List.of("%FE", "%FF"))
                .allMatch(other -> binary(other).text("accepted").equals("1"));

        Map<String, Object> structured = new HashMap<>(login("u", "my app", "100%"));
        structured.putAll(Map.of(
                "time",
                "2027-03-01 10:00",
                "dataschema",
                "not a uri",
                "Tenant-Id",
                Map.of(),
                "datacontenttype",
                "text/json"));
        assertThat(post(STRUCTURED, structured).text("duplicates")).isEqualTo("1");
        assertProblem(sandbox.post(EVENTS, "{}", "ce-specversion", "1.0", "ce-id", "1"), 400, "ce-source");
    }

    @Test
    void whatIsRefusedIsNamedAndItsWholeBatchIsLeftOut() {
        assertProblem(post(STRUCTURED, cloudEvent("payment.captured", Map.of())), 403, "produced by this application");
        assertProblem(
                post(STRUCTURED, cloudEvent("stripe.refund.create", Map.of())), 403, "produced by this application");
        assertProblem(post(STRUCTURED, cloudEvent("user.left", Map.of())), 400, "user.signed_up");
        assertProblem(
                post(BATCH, List.of(login("fine", "/a", "1"), cloudEvent("user.signed_up", Map.of("userId", "u")))),
                400,
                "Event 2 of the batch");
        Map.of(
                        "",
                        Map.of(),
                        "/userId",
                        Map.of("userId", 7),
                        "U+0000",
                        Map.of("userId", "a\0"),
                        "email address",
                        Map.of("userId", "a@example.com"),
                        "500",
                        Map.of("userId", "x".repeat(501)))
                .forEach((named, data) -> assertProblem(
                        post(STRUCTURED, cloudEvent("user.signed_in", (Map<String, ?>) data)), 400, named));
        assertProblem(
                post(
                        STRUCTURED,
                        cloudEvent(
                                "subscription.upgraded",
                                Map.of(
                                        "tenantId",
                                        "t",
                                        "plan",
                                        "p",
                                        "price",
                                        Map.of("minor", 12.5, "currency", "NOK")))),
                400,
                "minor");
        assertProblem(post(STRUCTURED, Map.of("specversion", "1.0", "type", "user.signed_in")), 400, "id");
        assertProblem(post(STRUCTURED, "null"), 400, "");
        assertProblem(
                post(
                        STRUCTURED,
                        cloudEvent("user.signed_up", Map.of("userId", "u", "email", "a@example.com\r\nBcc: b"))),
                400,
                "data/email");
        assertProblem(post(BATCH, "{}"), 400, "array");
        assertProblem(post("application/json", "{}"), 415, "application/cloudevents+json");

        assertThat(column(EVENTS, "id")).isEmpty();
    }

    @Test
    void aSeasonThatOverlapsABookingReservesNothingUntilThatIsCancelledAndTheSeasonReplayed() {
        String booking = approved("provider", "simulator", "resourceId", "pitch");
        Providers.allocateSeason(
                Providers.slot("hall", "club@example.com"), Providers.slot("pitch\u00a0", "club@example.com"));
        awaitQuiet();
        assertThat(column("/api/bus/deliveries?state=dead", "lastError"))
                .singleElement()
                .asString()
                .contains(booking);
        assertThat(column("/api/bookings", "id")).containsExactly(booking);

        cancel(booking);
        sandbox.post("/platform/event-bus/replay", Map.of("all", true));
        awaitQuiet();

        assertThat(column("/api/bookings", "state")).containsExactly("cancelled", "approved", "approved");

        for (String club : List.of("CLUB@example.com", "rival@example.com")) {
            Providers.allocateSeason(Providers.slot("hall", club));
        }
        awaitQuiet();
        assertThat(column("/api/bus/deliveries?subscriber=bookings&topic=season.allocation.computed", "state"))
                .as("the same club's slot again, and another club's")
                .containsExactly("delivered", "delivered", "dead");
    }

    private static Client.Reply season(String start, String end) {
        return post(
                STRUCTURED,
                cloudEvent(
                        "season.allocation.computed",
                        Map.of(
                                "seasonId",
                                "spring",
                                "tenantId",
                                "north-town",
                                "slots",
                                List.of(Map.of(
                                        "resourceId",
                                        "hall",
                                        "email",
                                        "club@example.com",
                                        "start",
                                        start,
                                        "end",
                                        end)))));
    }

    private static Client.Reply plan(long minor, String currency) {
        return post(
                STRUCTURED,
                cloudEvent(
                        "subscription.upgraded",
                        Map.of(
                                "tenantId",
                                "t",
                                "plan",
                                "plus",
                                "price",
                                Map.of("minor", minor, "currency", currency))));
    }

    @Test
    void anOutsideEventGetsTheChecksOfACommand() {
        assertProblem(season("20270301", "20270302"), 400, "data/slots/0/");
        assertProblem(season("2027-03-01T10:00:00Z", "+300000-03-01T10:00:00Z"), 400, "data/slots/0/end");
        assertProblem(season("2027-03-01T10:00:00Z", "2029-03-01T10:00:00Z"), 400, "366 days");
        assertProblem(
                sandbox.post("/api/bookings", booking("start", "0001-01-01T00:00:00Z", "end", "9999-01-01T00:00:00Z")),
                400,
                "366 days");
        assertProblem(plan(-5, "NOK"), 400, "data/price/minor must be between 0");
        assertProblem(plan(5, "kroner"), 400, "ISO 4217");
        assertThat(plan(5, "kroner").body()).doesNotContain("no.hendelse");
        assertProblem(
                post(STRUCTURED, cloudEvent("mfa.required", Map.of("userId", "u", "action", "x".repeat(501)))),
                400,
                "data/action");
        assertThat(column(EVENTS, "id")).isEmpty();

        plan(5, " nok ");
        season("2027-03-01 11:00+0100", "2027-03-01t11:00:00z");
        awaitQuiet();

        assertThat(column("/api/accounting/statements", "currency")).containsExactly("NOK");
        assertThat(column("/api/bookings", "start")).containsExactly("2027-03-01T10:00:00Z");
    }

    @Test
    void signicatsCallbacksAreVerifiedInEitherCaseAndStoredOnce() {
        String body = "{\"id\": \"7\", \"sender\": \"signature-api\", \"eventName\": \"order.completed\"}";
        String lowerCase = HexFormat.of().formatHex(StandIn.hmac(Application.SIGNICAT_SECRET, body));

        assertProblem(sandbox.webhook("signicat", body + " ", "X-Signicat-Signature", lowerCase), 400, "signature");
        assertThat(sandbox.webhook("signicat", body, "X-Signicat-Signature", lowerCase)
                        .text("duplicate"))
                .isEqualTo("false");
        assertThat(Providers.signicat(body).text("duplicate")).isEqualTo("true");
    }
}
