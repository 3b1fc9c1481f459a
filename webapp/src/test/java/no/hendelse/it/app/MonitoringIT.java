package no.hendelse.it.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.tngtech.archunit.core.domain.JavaMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.it.ArchitectureTest;
import no.hendelse.it.support.Application;
import no.hendelse.it.support.Checkout;
import no.hendelse.launcher.demo.StripeStandIn;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Traces, log records, metrics and the OpenAPI document. */
class MonitoringIT extends ApplicationTestBase {
    private static List<JsonNode> logRecords() throws IOException {
        return Files.readAllLines(Path.of(app.settings.require("HOME"), "logs/messages.log")).stream()
                .filter(line -> line.startsWith("{") && line.endsWith("}"))
                .map(line -> JsonMapper.shared().readTree(line))
                .toList();
    }

    @Test
    void oneTraceRunsFromTheRequestThroughEveryAttemptAndLogRecordsNameTheirDelivery() throws IOException {
        app.stripeAnswers = call -> app.stripeCalls.size() < 3 ? StripeStandIn.outage() : Application.newIntent(call);
        String trace = UUID.randomUUID().toString().replace("-", "");
        String id = sandbox.post("/api/bookings", booking()).text("id");

        sandbox.post("/api/bookings/" + id + "/approve", "", "traceparent", "00-" + trace + "-00f067aa0ba902b7-01");

        awaitQuiet();
        eventually(() -> assertThat(logRecords().stream()
                        .map(record -> record.path("message").asString(""))
                        .filter(span -> span.contains(trace))
                        .map(span -> span.split("'", 3)[1]))
                .contains("POST /api/bookings/{id}/approve", "send booking.approved", "process payment.intent.created")
                .filteredOn("process stripe.intent.create"::equals)
                .hasSize(3));
        String job = column("/api/bus/events?topic=stripe.intent.create", "id").get(0);
        assertThat(sandbox.get("/api/bus/events/" + job).text("trace")).contains(trace);
        assertThat(logRecords())
                .filteredOn(record -> record.path("message").asString("").startsWith("Attempt 1 of " + job))
                .extracting(
                        record -> record.path("ext_eventId").asString(""),
                        record -> record.path("ext_subscriber").asString(""))
                .containsExactly(tuple(job, "stripe"));
    }

    @Test
    void everyMetricInTheExampleAlertsExists() throws IOException {
        app.stripeAnswers = call -> app.stripeCalls.size() < 2 ? StripeStandIn.outage() : Application.newIntent(call);
        approved();
        String metrics = sandbox.get("/metrics").body();

        // This application has no bridge, so BridgeIT has the rest.
        assertThat(Pattern.compile("hendelse_(?!bridge)\\w+")
                        .matcher(Files.readString(Checkout.ROOT.resolve("docs/alerts.yml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(metrics).contains("\n" + name.group() + "{"));
        assertThat(metrics)
                .containsPattern(
                        "hendelse_attempts_total\\{environment=\"sandbox\",outcome=\"failed\",subscriber=\"stripe\".*} [1-9]");
    }

    /** Such as {@code get /api/bookings/[^/]+}. */
    private static Pattern route(JavaMethod method, String verb) {
        String path =
                method.getOwner().getAnnotationOfType(jakarta.ws.rs.Path.class).value()
                        + method.tryGetAnnotationOfType(jakarta.ws.rs.Path.class)
                                .map(own -> "/" + own.value())
                                .orElse("");
        return Pattern.compile(verb + " "
                + path.replace("//", "/").replaceAll("\\{\\w+: (.*?)}", "($1)").replaceAll("\\{\\w+}", "[^/]+"));
    }

    @Test
    void openApiHasEveryEndpointAndNoOtherAndItsListsHaveTheirFields() {
        stripeSends(succeeded(approved(), 2000, "usd"));
        sandbox.post("/api/gdpr/exports", Map.of("email", "booker@example.com"));
        sandbox.post("/api/accounting/close", "");
        awaitQuiet();
        JsonNode document = sandbox.get("/openapi?format=json").json();
        List<String> documented = documentedCalls();
        List<Pattern> served = ArchitectureTest.CODE.stream()
                .filter(type -> type.isAnnotatedWith(jakarta.ws.rs.Path.class)
                        && !Set.of("HomeResource", "ReturnPage").contains(type.getSimpleName()))
                .flatMap(type -> type.getMethods().stream())
                .flatMap(method -> Stream.of("GET", "POST", "PUT", "DELETE")
                        .filter(verb -> method.isAnnotatedWith("jakarta.ws.rs." + verb))
                        .map(verb -> route(method, verb.toLowerCase(Locale.ROOT))))
                .toList();

        assertThat(served)
                .isNotEmpty()
                .allSatisfy(route -> assertThat(documented).as(route.pattern()).anyMatch(route.asMatchPredicate()));
        assertThat(documented)
                .allSatisfy(call -> assertThat(served)
                        .as(call)
                        .anyMatch(route -> route.matcher(call).matches()));
        assertThat(documented)
                .filteredOn(call -> call.matches("get /api(?!/bus/(asyncapi|metrics))[^{]*"))
                .allSatisfy(call -> {
                    String path = call.substring("get ".length());
                    JsonNode list = resolve(
                            document,
                            document.at("/paths")
                                    .required(path)
                                    .at("/get/responses/200/content/application~1json/schema"));
                    List<String> fields = resolve(document, list.at("/properties/items/items"))
                            .required("required")
                            .valueStream()
                            .map(JsonNode::asString)
                            .toList();
                    assertThat(sandbox.get(path).items())
                            .allSatisfy(item -> assertThat(item.propertyNames())
                                    .as(path)
                                    .containsExactlyInAnyOrderElementsOf(fields));
                });
    }

    private static JsonNode resolve(JsonNode document, JsonNode reference) {
        return document.at(reference.required("$ref").asString().substring(1));
    }
}
