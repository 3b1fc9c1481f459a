package no.hendelse.bus.internal.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes one person out of a stored payload, so that it still fits its schema. */
public final class Erasing {
    private static final Map<String, String> NEUTRAL = Map.of(
            "uuid", new UUID(0, 0).toString(),
            "date-time", "1970-01-01T00:00:00Z",
            "date-time-local", "1970-01-01T00:00",
            "date", "1970-01-01",
            "time-local", "00:00",
            "duration", "PT0S",
            "currency", "XXX",
            "uri-reference", "",
            "byte", "");

    private final Pattern address;

    public Erasing(String email) {
        // Whole, so that ann@example.com is not found in joann@example.com. A backslash begins an escape in JSON text.
        address = Pattern.compile(
                "(?:(?<![\\p{L}\\d._%+-])(?<![\\p{L}\\d]')|(?<=\\\\[nrt]))" + Pattern.quote(email)
                        + "(?![\\p{L}\\d-]|\\.[\\p{L}\\d])",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    public boolean isIn(String text) {
        return address.matcher(text).find();
    }

    public String text(String text) {
        return address.matcher(text).replaceAll(Matcher.quoteReplacement(Personal.ERASED));
    }

    /**
     * Returns the payload without the person.
     *
     * @param theirs whether all its personal data is the person's. If not, only the records that have the address are
     */
    public String payload(String payload, Optional<Topic> topic, int version, boolean theirs) {
        JsonNode data = Masking.parse(payload);
        if (!data.isObject()) {
            return text(payload);
        }
        topic.filter(known -> known.shape(version).isPresent())
                .ifPresent(
                        known -> erase(data, JsonSchema.of(known, version), part -> theirs || isIn(part.toString())));
        return text(Json.MAPPER.writeValueAsString(data));
    }

    /** Returns a payload of the current version with none of its personal data, whoever's that is. */
    public static String allOf(String payload, Topic topic) {
        JsonNode data = Masking.parse(payload);
        erase(data, JsonSchema.of(topic, topic.version()), part -> true);
        return Json.MAPPER.writeValueAsString(data);
    }

    private static void erase(JsonNode value, JsonNode schema, Predicate<JsonNode> theirs) {
        if (!theirs.test(value)) {
            return;
        }
        if (value instanceof ObjectNode fields) {
            for (String name : List.copyOf(fields.propertyNames())) {
                JsonNode field = schema.has("properties")
                        ? schema.path("properties").path(name)
                        : schema.path("additionalProperties");
                if (field.has("x-personal")) {
                    fields.set(name, neutral(fields.get(name), field));
                } else {
                    erase(fields.get(name), field, theirs);
                }
            }
        } else {
            value.forEach(item -> erase(item, schema.path("items"), theirs));
        }
    }

    private static JsonNode neutral(JsonNode value, JsonNode schema) {
        if (schema.has("x-keep") && value.isString()) {
            return StringNode.valueOf(kept(value.stringValue(), schema.path("x-keep")));
        }
        if (schema.has("enum")) {
            return schema.path("enum").get(0);
        }
        return switch (schema.path("type").stringValue("nullable")) {
            case "string" ->
                StringNode.valueOf(NEUTRAL.getOrDefault(schema.path("format").stringValue(""), Personal.ERASED));
            case "integer", "number" -> Json.MAPPER.valueToTree(0);
            case "boolean" -> Json.MAPPER.valueToTree(false);
            case "array" -> Json.MAPPER.createArrayNode();
            case "object" -> {
                ObjectNode fields = Json.MAPPER.createObjectNode();
                schema.path("properties")
                        .forEachEntry((name, field) -> fields.set(name, neutral(value.path(name), field)));
                yield fields;
            }
            default -> NullNode.getInstance();
        };
    }

    private static String kept(String json, JsonNode pointers) {
        JsonNode whole = Masking.parse(json);
        ObjectNode kept = Json.MAPPER.createObjectNode();
        for (JsonNode text : pointers) {
            JsonPointer pointer = JsonPointer.compile(text.stringValue());
            if (!whole.at(pointer).isMissingNode()) {
                kept.withObject(pointer.head()).set(pointer.last().getMatchingProperty(), whole.at(pointer));
            }
        }
        return Json.MAPPER.writeValueAsString(kept);
    }
}
