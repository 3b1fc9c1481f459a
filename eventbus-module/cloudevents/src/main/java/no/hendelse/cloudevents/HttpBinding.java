package no.hendelse.cloudevents;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import no.hendelse.bus.bridge.CloudEvent;
import no.hendelse.bus.bridge.Incoming;
import no.hendelse.bus.bridge.Unpacked;
import no.hendelse.bus.text.ForeignJson;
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
    record Posted(String where, CloudEvent event) {}

    private static final String BATCH = "application/cloudevents-batch+json";

    private HttpBinding() {}

    static List<Posted> read(HttpServletRequest request) {
        String type = requireNonNullElse(request.getContentType(), "")
                .replaceFirst(";.*", "")
                .strip()
                .toLowerCase(Locale.ROOT);
        Map<String, String> headers = Collections.list(request.getHeaderNames()).stream()
                .filter(name -> name.matches("(?i)ce-.*|content-encoding"))
                .collect(Collectors.toMap(name -> name, request::getHeader, (first, again) -> first));
        Unpacked body = Unpacked.of(
                new Incoming(request.getRequestURI(), null, headers, RawBody.read(request)), RawBody.MAX_BYTES);
        boolean isStructured = type.equals(CloudEvent.MEDIA_TYPE) || type.equals(BATCH);
        if (!isStructured
                && (type.startsWith("application/cloudevents") || request.getHeader("ce-specversion") == null)) {
            throw new Problem(
                    415,
                    "Content-Type must be application/cloudevents+json or application/cloudevents-batch+json,"
                            + " unless the attributes are in ce- headers");
        }
        if (!body.complaint().isEmpty()) {
            throw Problem.badRequest(body.complaint());
        }
        if (!isStructured) {
            return List.of(checked("", "The header ce-", body.cloudEvent().orElseThrow()));
        }
        JsonNode json = ForeignJson.unwrapped(body.json());
        if (!type.equals(BATCH)) {
            return List.of(structured("", json));
        }
        if (!json.isArray()) {
            throw Problem.badRequest("A batch must be a JSON array");
        }
        return IntStream.range(0, json.size())
                .mapToObj(i -> structured("Event " + (i + 1) + " of the batch: ", json.get(i)))
                .toList();
    }

    private static Posted structured(String where, JsonNode json) {
        return checked(where, "", CloudEvent.of(json));
    }

    /** @param prefix goes before an attribute's name in a refusal */
    private static Posted checked(String where, String prefix, CloudEvent event) {
        try {
            event.check();
            return new Posted(where, event);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(where + prefix + e.getMessage());
        }
    }
}
