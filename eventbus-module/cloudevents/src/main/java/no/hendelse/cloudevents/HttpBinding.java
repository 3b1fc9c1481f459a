package no.hendelse.cloudevents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.cloudevents.CloudEvent;
import io.cloudevents.CloudEventData;
import io.cloudevents.SpecVersion;
import io.cloudevents.http.HttpMessageFactory;
import io.cloudevents.jackson.JsonFormat;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import no.hendelse.bus.support.Json;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.RawBody;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The three ways in which HTTP carries CloudEvents. */
final class HttpBinding {
    private static final JsonFormat FORMAT = new JsonFormat();

    /**
     * One event of a request.
     *
     * @param where how a refusal names it
     * @param data read by our own mapper, since the SDK's would round its numbers
     */
    record Incoming(String where, CloudEvent attributes, JsonNode data) {}

    private HttpBinding() {}

    static List<Incoming> read(HttpServletRequest request) {
        String type = requireNonNullElse(request.getContentType(), "")
                .replaceFirst(";.*", "")
                .strip()
                .toLowerCase(Locale.ROOT);
        byte[] body = RawBody.read(request);
        if (type.equals("application/cloudevents-batch+json")) {
            JsonNode batch = JsonBody.parse(body);
            if (!batch.isArray()) {
                throw Problem.badRequest("A batch must be a JSON array");
            }
            return IntStream.range(0, batch.size())
                    .mapToObj(i -> structured("Event " + (i + 1) + " of the batch: ", batch.get(i)))
                    .toList();
        }
        if (type.equals(JsonFormat.CONTENT_TYPE)) {
            return List.of(structured("", JsonBody.parse(body)));
        }
        if (type.startsWith("application/cloudevents") || request.getHeader("ce-specversion") == null) {
            throw new Problem(
                    415,
                    "Content-Type must be application/cloudevents+json or application/cloudevents-batch+json,"
                            + " unless the attributes are in ce- headers");
        }
        CloudEvent attributes = parsed(
                "",
                () -> HttpMessageFactory.createReader(
                                header -> Collections.list(request.getHeaderNames()).stream()
                                        .filter(name ->
                                                name.toLowerCase(Locale.ROOT).startsWith("ce-"))
                                        .forEach(name -> header.accept(name, decoded(request.getHeader(name)))),
                                new byte[0])
                        .toEvent());
        return List.of(new Incoming("", attributes, JsonBody.parse(body)));
    }

    private static Incoming structured(String where, JsonNode json) {
        CloudEvent event = parsed(where, () -> FORMAT.deserialize(Json.MAPPER.writeValueAsBytes(json)));
        CloudEventData encoded = event.getData();
        return new Incoming(
                where,
                event,
                json.has("data") || encoded == null ? json.path("data") : JsonBody.parse(encoded.toBytes()));
    }

    /** The SDK leaves this part of the binding to its caller. A plus stays a plus. */
    private static String decoded(String header) {
        return URLDecoder.decode(header.replaceFirst("^\"(.*)\"$", "$1").replace("+", "%2B"), UTF_8);
    }

    private static CloudEvent parsed(String where, Supplier<@Nullable CloudEvent> parser) {
        CloudEvent event;
        try {
            event = parser.get();
        } catch (RuntimeException e) {
            String reason =
                    requireNonNullElse(requireNonNullElse(e.getCause(), e).getMessage(), "");
            throw Problem.badRequest(where + "This is not a valid CloudEvent: "
                    + reason.lines().findFirst().orElse(""));
        }
        if (event == null || event.getSpecVersion() != SpecVersion.V1) {
            throw Problem.badRequest(where + "specversion must be 1.0");
        }
        return event;
    }
}
