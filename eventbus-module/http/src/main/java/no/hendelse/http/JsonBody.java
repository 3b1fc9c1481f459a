package no.hendelse.http;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import no.hendelse.bus.support.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A command's JSON body, read whatever its Content-Type says, since {@code curl -d} labels it as a form. */
public final class JsonBody {

    private final JsonNode fields;

    /** What stands before a field's name in a refusal, such as {@code lines[0].}. */
    private final String path;

    /** An empty body counts as an object with no fields. */
    public JsonBody(byte[] body, String... allowed) {
        this(parse(body), "", allowed);
    }

    private JsonBody(JsonNode fields, String path, String... allowed) {
        this.fields = fields;
        this.path = path;
        if (!fields.isObject() && !fields.isMissingNode()) {
            throw Problem.badRequest("The body must be a JSON object");
        }
        for (String name : fields.propertyNames()) {
            if (!List.of(allowed).contains(name)) {
                throw Problem.badRequest(path + name + " is not a known field; "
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
        return field(name, JsonNode::isString, "text").map(node -> Input.text(path + name, node.stringValue()));
    }

    public String text(String name) {
        return optionalText(name).orElseThrow(() -> missing(name));
    }

    /** Text that people also write as a number, such as a postal code. */
    public String digits(String name) {
        return field(name, node -> node.isString() || node.isIntegralNumber(), "text")
                .map(node -> Input.text(path + name, node.asString()))
                .orElseThrow(() -> missing(name));
    }

    public boolean has(String name) {
        return fields.hasNonNull(name);
    }

    /** An object that may have these fields. */
    public JsonBody object(String name, String... allowed) {
        return new JsonBody(
                field(name, JsonNode::isObject, "an object").orElseThrow(() -> missing(name)),
                path + name + ".",
                allowed);
    }

    public List<String> texts(String name) {
        return field(name, node -> node.isArray() && node.valueStream().allMatch(JsonNode::isString), "a list of texts")
                .orElseThrow(() -> missing(name))
                .valueStream()
                .map(item -> Input.text(path + name, item.stringValue()))
                .toList();
    }

    /** A list of objects, each of which may have these fields. */
    public List<JsonBody> objects(String name, String... allowed) {
        JsonNode list = field(
                        name,
                        node -> node.isArray() && node.valueStream().allMatch(JsonNode::isObject),
                        "a list of objects")
                .orElseThrow(() -> missing(name));
        return IntStream.range(0, list.size())
                .mapToObj(i -> new JsonBody(list.get(i), path + name + "[" + i + "].", allowed))
                .toList();
    }

    public Optional<Long> optionalWholeNumber(String name) {
        return field(
                        name,
                        node -> node.isIntegralNumber() && node.canConvertToLong(),
                        "a whole number, with no quotes or decimals. Money is in the minor unit, so 450.00 is 45000")
                .map(JsonNode::longValue);
    }

    public long wholeNumber(String name) {
        return optionalWholeNumber(name).orElseThrow(() -> missing(name));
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
            throw Problem.badRequest(path + name + " must be " + expected);
        }
        return Optional.of(node);
    }

    private Problem missing(String name) {
        return Problem.badRequest(path + name + " is missing");
    }
}
