package no.hendelse.bus.internal.intake;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A place in outside data, with what the topic's JSON Schema says of it.
 *
 * @param path such as {@code data/slots/0/start}. A map's key may be personal, so the path has {@code *} for it
 * @param schema a missing node where the schema says nothing
 */
record Field(String path, JsonNode schema) {
    private static final Map<String, String> EXPECTED = Map.ofEntries(
            Map.entry("string", "text, in quotes"),
            Map.entry("boolean", "true or false"),
            Map.entry("number", "a number"),
            Map.entry("integer", "a whole number"),
            Map.entry("int8", "a whole number from -128 to 127"),
            Map.entry("int16", "a whole number from -32768 to 32767"),
            Map.entry("int32", "a whole number from -2147483648 to 2147483647"),
            Map.entry("int64", "a whole number that fits in 64 bits"),
            Map.entry("array", "a JSON array"),
            Map.entry("object", "a JSON object"),
            Map.entry("uuid", "a UUID such as 7d0c1f6e-52b4-4d0a-9c55-0b6f3a2e8d11"),
            Map.entry("uri-reference", "a URI"),
            Map.entry("byte", "bytes in Base64"),
            Map.entry("currency", "an ISO 4217 code such as NOK"),
            Map.entry("date-time", "an ISO 8601 time with a zone, such as 2027-03-01T10:00:00Z"),
            Map.entry("date-time-zoned", "an ISO 8601 time with a zone, such as 2027-03-01T10:00:00Z"),
            Map.entry("date-time-local", "an ISO 8601 time with no zone, such as 2027-03-01T10:00:00"),
            Map.entry("date", "a date such as 2027-03-01"),
            Map.entry("time-local", "a time of day such as 10:00:00"),
            Map.entry("duration", "a duration with its unit, such as PT1H30M or 90s"));

    /** Empty where the schema names none. */
    String type() {
        JsonNode type = schema.path("type");
        return schema.has("oneOf") ? "object" : (type.isArray() ? type.path(0) : type).stringValue("");
    }

    String format() {
        return schema.path("format").stringValue("");
    }

    boolean isOptional() {
        return schema.path("type").isArray();
    }

    /** The names of a record's fields. A map has none. */
    Collection<String> names() {
        return schema.path("properties").propertyNames();
    }

    Field item(int index) {
        return new Field(path + "/" + index, schema.path("items"));
    }

    Field inside(String name) {
        return schema.has("additionalProperties")
                ? new Field(path + "/*", schema.get("additionalProperties"))
                : new Field(
                        path + "/" + (schema.has("properties") ? name : "*"),
                        schema.path("properties").path(name));
    }

    /** For a sealed interface, the record that the value names. */
    Field variantOf(JsonNode value) {
        return schema.path("oneOf")
                .valueStream()
                .filter(choice -> nameOf(choice).equals(value.get(tag())))
                .findFirst()
                .map(choice -> new Field(path, choice))
                .orElse(this);
    }

    private String tag() {
        return schema.path("x-variant-in").asString("");
    }

    private JsonNode nameOf(JsonNode variant) {
        return variant.path("properties").path(tag()).path("const");
    }

    /** The constants of an enum. */
    List<String> choices() {
        return texts(schema.path("enum").valueStream());
    }

    Misfit misfit() {
        return misfit("must be " + expected());
    }

    Misfit misfit(String complaint) {
        return new Misfit(path + " " + complaint);
    }

    String expected() {
        if (schema.has("oneOf")) {
            return "a JSON object whose " + tag() + " is one of "
                    + String.join(", ", texts(schema.get("oneOf").valueStream().map(this::nameOf)));
        }
        return choices().isEmpty()
                ? EXPECTED.getOrDefault(format(), EXPECTED.getOrDefault(type(), "a value of its field's type"))
                : "one of " + String.join(", ", choices());
    }

    private static List<String> texts(Stream<JsonNode> values) {
        return values.filter(JsonNode::isString).map(JsonNode::stringValue).toList();
    }
}
