package no.hendelse.http;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import no.hendelse.bus.support.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A command's JSON body, read whatever its Content-Type says, since {@code curl -d} labels it as a form. */
public final class JsonBody {

    private final JsonNode fields;

    /** An empty body counts as an object with no fields. */
    public JsonBody(byte[] body, String... allowed) {
        fields = parse(body);
        if (!fields.isObject() && !fields.isMissingNode()) {
            throw Problem.badRequest("The body must be a JSON object");
        }
        for (String name : fields.propertyNames()) {
            if (!List.of(allowed).contains(name)) {
                throw Problem.badRequest(name + " is not a known field; "
                        + (allowed.length == 0
                                ? "this call takes none"
                                : "the fields are " + String.join(", ", allowed)));
            }
        }
    }

    /** Any JSON. An empty body is a missing node. */
    public static JsonNode parse(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            throw Problem.badRequest("The body is not valid JSON: " + e.getOriginalMessage());
        } catch (NumberFormatException e) {
            throw Problem.badRequest("The body has a number that is too large to read");
        }
    }

    public static JsonBody of(HttpServletRequest request, String... allowed) {
        return new JsonBody(RawBody.read(request), allowed);
    }

    /** For a command that has no fields. */
    public static void requireEmpty(HttpServletRequest request) {
        of(request);
    }

    public Optional<String> optionalText(String name) {
        return field(name, JsonNode::isString, "text").map(node -> Input.text(name, node.stringValue()));
    }

    public String text(String name) {
        return optionalText(name).orElseThrow(() -> missing(name));
    }

    public List<String> texts(String name) {
        return field(name, node -> node.isArray() && node.valueStream().allMatch(JsonNode::isString), "a list of texts")
                .orElseThrow(() -> missing(name))
                .valueStream()
                .map(item -> Input.text(name, item.stringValue()))
                .toList();
    }

    public long wholeNumber(String name) {
        return field(
                        name,
                        node -> node.isIntegralNumber() && node.canConvertToLong(),
                        "a whole number, with no quotes or decimals")
                .orElseThrow(() -> missing(name))
                .longValue();
    }

    public boolean flag(String name) {
        return field(name, JsonNode::isBoolean, "true or false")
                .map(JsonNode::booleanValue)
                .orElse(false);
    }

    private Optional<JsonNode> field(String name, Predicate<JsonNode> hasType, String expected) {
        JsonNode node = fields.get(name);
        if (node == null || node.isNull()) {
            return Optional.empty();
        }
        if (!hasType.test(node)) {
            throw Problem.badRequest(name + " must be " + expected);
        }
        return Optional.of(node);
    }

    private static Problem missing(String name) {
        return Problem.badRequest(name + " is missing");
    }
}
