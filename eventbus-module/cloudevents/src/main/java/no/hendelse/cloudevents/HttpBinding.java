package no.hendelse.cloudevents;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import no.hendelse.http.RawBody;
import tools.jackson.databind.JsonNode;

/** The three ways in which HTTP carries CloudEvents. It checks four attributes and the data, so no other can cause a refusal. */
final class HttpBinding {
    /**
     * One event of a request.
     *
     * @param where how a refusal names it
     */
    record Incoming(String where, CloudEvent event) {}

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
        if (type.equals(CloudEvent.MEDIA_TYPE)) {
            return List.of(structured("", JsonBody.parse(body)));
        }
        if (type.startsWith("application/cloudevents") || request.getHeader("ce-specversion") == null) {
            throw new Problem(
                    415,
                    "Content-Type must be application/cloudevents+json or application/cloudevents-batch+json,"
                            + " unless the attributes are in ce- headers");
        }
        Map<String, String> attributes = Stream.of("specversion", "id", "source", "type", "time")
                .filter(name -> request.getHeader("ce-" + name) != null)
                .collect(
                        Collectors.toMap(name -> name, name -> CloudEvent.fromHeader(request.getHeader("ce-" + name))));
        return List.of(checked("", "The header ce-", new CloudEvent(attributes, JsonBody.parse(body))));
    }

    private static Incoming structured(String where, JsonNode json) {
        return checked(where, "", CloudEvent.of(json));
    }

    /** @param prefix goes before an attribute's name in a refusal */
    private static Incoming checked(String where, String prefix, CloudEvent event) {
        try {
            event.check();
            return new Incoming(where, event);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(where + prefix + e.getMessage());
        }
    }
}
