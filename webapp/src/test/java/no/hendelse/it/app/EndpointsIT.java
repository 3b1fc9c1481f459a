package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.it.support.Browser;
import no.hendelse.it.support.Receiver;
import no.hendelse.it.support.RoundRobinProxy;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Outbound webhooks, to receivers of the test's own on loopback. */
class EndpointsIT extends ApplicationTestBase {
    private static final String ENDPOINTS = "/api/bus/endpoints";

    private Receiver receiver;

    @BeforeEach
    void listen() throws IOException {
        receiver = new Receiver().answering(StandIn.Network.SOUND);
    }

    @AfterEach
    void stopListening() {
        deleteEndpoints();
        receiver.close();
    }

    private Client.Reply create(String path, String topics, Object... options) {
        Map<String, Object> request =
                new HashMap<>(Map.of("url", receiver.url() + path, "topics", List.of(topics.split(","))));
        for (int i = 0; i < options.length; i += 2) {
            request.put((String) options[i], options[i + 1]);
        }
        return sandbox.post(ENDPOINTS, request);
    }

    private List<String> typesAt(String path) {
        return receiver.requests.stream()
                .filter(request -> request.uri().getPath().equals(path))
                .map(request -> JsonMapper.shared()
                        .readTree(request.body())
                        .required("type")
                        .asString())
                .toList();
    }

    private static void verify(String secret, StandIn.Request request) throws Exception {
        new Webhook(secret)
                .verify(
                        request.body(),
                        Stream.of("webhook-id", "webhook-timestamp", "webhook-signature")
                                .collect(Collectors.toMap(name -> name, name -> List.of(request.header(name)))));
    }

    private static void book() {
        sandbox.post("/api/bookings", booking());
    }

    @Test
    void theOfficialLibraryVerifiesWhatComesOverHttps() throws Exception {
        try (RoundRobinProxy tls = new RoundRobinProxy(app.certificate.context(), receiver.url())) {
            String secret = create("", "booking.created", "url", tls.url()).text("secret");
            book();
            awaitQuiet();

            assertThat(receiver.requests).singleElement().satisfies(request -> verify(secret, request));
        }
    }

    @Test
    void retryAfterHoldsBackTheWholeEndpointUntilAnOperatorRetries() {
        receiver.answering((request, normally) -> request.uri().getPath().equals("/busy")
                ? new StandIn.Answer(429, "slow down", Map.of("Retry-After", "3600"))
                : normally.get());
        String busy = create("/busy", "booking.created").text("subscriber");
        create("/well", "booking.created");
        book();
        eventually(() -> assertThat(column("/api/bus/deliveries?subscriber=" + busy, "state"))
                .containsExactly("failing"));

        for (int booked = 2; booked <= 4; booked++) {
            int expected = booked;
            book();
            eventually(() -> assertThat(typesAt("/well")).hasSize(expected));
        }

        assertThat(typesAt("/busy")).hasSize(1);
        assertThat(sandbox.get("/api/bus/subscribers").items())
                .filteredOn(subscriber -> subscriber.hasNonNull("throttledUntil"))
                .extracting(subscriber -> subscriber.required("name").asString())
                .containsExactly(busy);
        receiver.answering(StandIn.Network.SOUND);
        sandbox.post("/platform/event-bus/retry", Map.of("subscriber", busy));
        awaitQuiet();
        assertThat(column("/api/bus/deliveries?subscriber=" + busy, "attempts")).containsExactly("2", "1", "1", "1");
    }

    @Test
    void theOfficialLibraryVerifiesTheFirstTryALateRetryAReplayAndARotationWithOneIdAndBody() throws Exception {
        receiver.answering((request, normally) ->
                new StandIn.Answer(503, "busy", receiver.requests.size() == 1 ? Map.of("Retry-After", "2") : Map.of()));
        Client.Reply endpoint = create("/", "booking.created");
        String path = ENDPOINTS + "/" + endpoint.text("id");
        book();
        awaitQuiet();
        assertThat(receiver.requests).hasSize(6);

        // A body that was made again would now have the address in it.
        app.sql("update eventbus.endpoints set personal_data = true");
        String rotated = sandbox.post(path + "/rotate", "").text("secret");
        receiver.answering(StandIn.Network.SOUND);
        sandbox.post("/platform/event-bus/replay", Map.of("subscriber", endpoint.text("subscriber")));
        awaitQuiet();

        StandIn.Request first = receiver.requests.get(0);
        assertThat(receiver.requests).hasSize(7).allSatisfy(request -> {
            verify(endpoint.text("secret"), request);
            assertThat(request.body()).isEqualTo(first.body());
            assertThat(request.header("webhook-id"))
                    .isEqualTo(column("/api/bus/events?topic=booking.created", "id")
                            .get(0));
        });
        verify(rotated, receiver.requests.get(6));
        assertThat(Long.parseLong(receiver.requests.get(1).header("webhook-timestamp")))
                .isGreaterThanOrEqualTo(Long.parseLong(first.header("webhook-timestamp")) + 2);
        assertThat(receiver.bodies().get(0).propertyNames()).containsExactly("type", "timestamp", "data");
        assertThat(column(path + "/attempts", "status"))
                .containsExactly("503", "503", "503", "503", "503", "503", "200");
        assertThat(column(path + "/attempts", "reply")).startsWith("\"busy\"");

        String last = sandbox.post(path + "/rotate", Map.of("overlap", "0s")).text("secret");
        assertThat(sandbox.post(path + "/test", "").text("status")).isEqualTo("200");
        verify(last, receiver.requests.get(7));
        assertThatThrownBy(() -> verify(rotated, receiver.requests.get(7)))
                .isInstanceOf(WebhookVerificationException.class);
        assertThat(app.dump("SANDBOX") + sandbox.get(path).body())
                .doesNotContain(last.substring(6), HexFormat.of().formatHex(last.getBytes(UTF_8)));
    }

    @Test
    void eachGetsOnlyItsTopicsTenantAndEnvironmentAndPersonalOrRawDataOnlyIfItAsked() {
        create("/all", "*");
        String tenant = create("/tenant", "*", "tenantId", "south-town", "providerEvents", true)
                .text("subscriber");
        create("/personal", " Booking.Created ", "personalData", true, "format", "CloudEvents");
        create("/raw", "webhook.*", "providerEvents", true);

        stripeSends(succeeded(approved(), 2000, "usd"));
        sandbox.post("/api/bookings", booking("tenantId", "south-town"));
        app.live.post("/api/gdpr/exports", Map.of("email", "live@example.com"));
        awaitQuiet();
        backfill(tenant, "*");

        assertThat(typesAt("/all"))
                .containsExactly(
                        "booking.created",
                        "booking.approved",
                        "payment.created",
                        "payment.intent.created",
                        "payment.captured",
                        "booking.created");
        assertThat(typesAt("/tenant")).containsExactly("booking.created", "booking.created");
        assertThat(typesAt("/raw")).containsExactly("webhook.stripe.received");
        assertThat(receiver.requests).allSatisfy(request -> {
            String path = request.uri().getPath();
            assertThat(request.body().contains("booker@example.com")).as(path).isEqualTo(path.equals("/personal"));
            assertThat(request.body().contains("amount_received")).as(path).isEqualTo(path.equals("/raw"));
            assertThat(request.body().contains("\"specversion\":\"1.0\"")).isEqualTo(path.equals("/personal"));
        });
        assertThat(app.live.get(ENDPOINTS).items()).isEmpty();
    }

    @Test
    void oneThatHangsHoldsNoOtherAndAFailureHoldsOnlyItsKey() {
        CountDownLatch over = new CountDownLatch(1);
        receiver.answering((request, normally) -> {
            if (request.uri().getPath().equals("/hanging")) {
                over.await();
            }
            return request.body().contains("refused") && request.body().contains("booking.created")
                    ? new StandIn.Answer(500, "")
                    : normally.get();
        });
        create("/hanging", "booking.*");
        String sound = create("/sound", "booking.*").text("subscriber");

        cancel(sandbox.post("/api/bookings", booking("resourceId", "refused")).text("id"));
        IntStream.range(0, 8).forEach(i -> book());

        eventually(() -> assertThat(column("/api/bus/deliveries?subscriber=" + sound, "state"))
                .startsWith("dead", "held")
                .filteredOn("delivered"::equals)
                .hasSize(8));
        assertThat(typesAt("/hanging")).hasSize(1);
        over.countDown();
    }

    @Test
    void goneOrDaysOfFailureDisableItVisiblyAndNothingIsLost() throws Exception {
        receiver.answering((request, normally) ->
                new StandIn.Answer(request.uri().getPath().equals("/gone") ? 410 : 500, ""));
        Stream.of("/gone", "/failing").forEach(path -> create(path, "booking.created"));
        app.sql("update eventbus.endpoints set failing_since = now() - interval '73 hours' where url like '%failing'");
        book();
        eventually(() -> assertThat(column(ENDPOINTS, "disabledBecause"))
                .containsExactly("it answered 410 Gone", "it has failed for 3 days"));
        book();
        assertThat(app.browser()
                        .logIn("/platform/event-bus?env=sandbox", app.settings.require("ADMIN_PASSWORD"))
                        .select(".troubles")
                        .text())
                .contains("is disabled, because it answered 410 Gone");
        assertThat(receiver.requests).hasSize(2);

        receiver.answering(StandIn.Network.SOUND);
        sandbox.post(
                ENDPOINTS + "/" + column(ENDPOINTS, "id").get(0) + "/move",
                Map.of("url", receiver.url() + "/moved?key=hush"));
        column(ENDPOINTS, "subscriber").forEach(name -> sandbox.post("/api/bus/subscribers/" + name + "/resume", ""));
        awaitQuiet();

        assertThat(typesAt("/moved")).hasSize(2);
        assertThat(typesAt("/failing")).hasSize(3);
        assertThat(column(ENDPOINTS, "state")).containsOnly("active");
        assertThat(sandbox.get(ENDPOINTS).body()
                        + sandbox.get("/api/bus/log?order=desc").body())
                .doesNotContain("hush");
    }

    @Test
    void everySecretSignsUntilItsOverlapEndsAndOneTooManyIsRefused() throws Exception {
        Client.Reply endpoint = create("/", "booking.created");
        String path = ENDPOINTS + "/" + endpoint.text("id");
        IntStream.range(1, 20).forEach(i -> sandbox.post(path + "/rotate", ""));

        assertProblem(sandbox.post(path + "/rotate", ""), 400, "20 secrets");
        sandbox.post(path + "/test", "");
        verify(endpoint.text("secret"), receiver.requests.get(0));
        assertThat(sandbox.post(path + "/rotate", Map.of("overlap", "0s")).status())
                .isEqualTo(200);
    }

    @Test
    void aReplyThatRepeatsItsUrlIsKeptWithoutTheQuery() {
        receiver.answering((request, normally) -> new StandIn.Answer(404, "Cannot POST " + request.uri()));
        String path =
                ENDPOINTS + "/" + create("/hooks?key=hush", "booking.created").text("id");

        sandbox.post(path + "/test", "");
        book();
        awaitQuiet();

        assertThat(column(path + "/attempts", "reply"))
                .hasSize(7)
                .allSatisfy(reply ->
                        assertThat(reply).contains("Cannot POST /hooks?…").doesNotContain("hush"));
    }

    @Test
    void theOldUrlsLateAnswerNeitherDelaysNorDisablesAnEndpointThatHasMoved() {
        CountDownLatch moved = new CountDownLatch(1);
        receiver.answering((request, normally) -> {
            moved.await();
            return request.uri().getPath().equals("/old") ? new StandIn.Answer(410, "") : normally.get();
        });
        String path = ENDPOINTS + "/" + create("/old", "booking.created").text("id");
        book();
        eventually(() -> assertThat(receiver.requests).hasSize(1));

        sandbox.post(path + "/move", Map.of("url", receiver.url() + "/new"));
        moved.countDown();

        eventually(() -> assertThat(typesAt("/new")).hasSize(1));
        assertThat(sandbox.get(path).text("state")).isEqualTo("active");
    }

    @Test
    void anErasureReachesTheStoredBodyAndTheReply() throws SQLException {
        receiver.answering((request, normally) -> new StandIn.Answer(500, "No room for LEAVING@example.org"));
        create("/", "booking.created", "personalData", true);
        sandbox.post("/api/bookings", booking("email", "leaving@example.org"));
        sandbox.post("/api/gdpr/erasures", Map.of("email", "leaving@example.org"));
        awaitQuiet();

        Providers.makeDue("audit.gdpr.begin");

        assertThat(app.dump("SANDBOX")).doesNotContainIgnoringCase("leaving@");
    }

    @Test
    void badRequestsAreRefusedByNameAndARepeatMakesOne() {
        assertProblem(create("/", "payment.capture"), 400, "matches no event");
        assertProblem(create("/", "stripe.*"), 400, "matches no event");
        assertProblem(create("/", "webhook.*"), 400, "providerEvents");
        assertProblem(create("/", "*", "topics", "payment.*"), 400, "topics must be a list");
        assertProblem(create("/", "*", "url", "example.com"), 400, "url");
        assertProblem(create("/", "*", "format", "xml"), 400, "format");
        assertProblem(sandbox.get(ENDPOINTS + "/nine"), 404, "no endpoint");

        Map<String, Object> request = Map.of("url", receiver.url(), "topics", List.of("*"));
        assertThat(atOnce(3, i -> sandbox.post(ENDPOINTS, request, "Idempotency-Key", "once")))
                .containsOnly(201);
        assertThat(column(ENDPOINTS, "id")).hasSize(1);
        sandbox.post(ENDPOINTS + "/" + column(ENDPOINTS, "id").get(0) + "/rotate", "");
        assertProblem(sandbox.post(ENDPOINTS, request, "Idempotency-Key", "once"), 400, "Idempotency-Key");
    }

    @Test
    void anOperatorMakesTestsRotatesPausesAndDeletesOneInTheConsole() throws Exception {
        receiver.answering((request, normally) -> new StandIn.Answer(200, "<b>thanks</b>"));
        Browser browser = app.browser();
        Document list =
                browser.logIn("/platform/event-bus/endpoints?env=sandbox", app.settings.require("ADMIN_PASSWORD"));
        Document made = browser.confirm(
                browser.press(
                        list.getElementById("preview"),
                        Map.of("url", receiver.url(), "topics", "payment.*, booking.cancelled")),
                "");
        Document page = browser.confirm(
                browser.follow(browser.follow(browser.follow(made, "#continue"), "#endpoints a"), "#test"), "");
        verify(made.expectFirst("#secret").text(), receiver.requests.get(0));
        assertThat(page.expectFirst("#attempts tbody").text()).contains("200", "<b>thanks</b>");
        assertThat(browser.confirm(
                                browser.press(browser.follow(page, "#rotate").getElementById("preview"), Map.of()), "")
                        .expectFirst("#secret")
                        .text())
                .startsWith("whsec_");

        page = browser.confirm(browser.follow(page, "#toggle"), "");
        assertThat(column(ENDPOINTS, "state")).containsExactly("paused");
        assertThat(browser.confirm(browser.follow(page, "#delete"), "done").text())
                .contains("There is no endpoint yet");
    }

    @Test
    void theAsyncApiDocumentHasEveryEventAndItsReferencesResolve() {
        JsonNode document = sandbox.get("/api/bus/asyncapi").json();

        assertThat(document.required("channels").propertyNames())
                .containsExactlyElementsOf(sandbox.get("/api/bus/topics").items().stream()
                        .filter(topic -> !topic.required("job").asBoolean())
                        .map(topic -> topic.required("topic").asString())
                        .toList());
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allMatch(reference -> document.at(reference.substring(1)).isObject());
        assertThat(document.required("operations").propertyNames())
                .contains("receive.user.signed_up")
                .doesNotContain("receive.payment.captured");
    }
}
