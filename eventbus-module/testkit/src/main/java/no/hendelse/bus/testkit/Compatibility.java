package no.hendelse.bus.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Compares the schema that events were stored under with the one that will read them. */
final class Compatibility {
    /** Each format holds every value of those before it in its row. No format means any size. */
    private static final List<List<String>> WIDENINGS = List.of(
            List.of("integer/int8", "integer/int16", "integer/int32", "integer/int64", "integer/", "number/"),
            List.of("integer/int8", "integer/int16", "integer/int32", "number/double"),
            List.of("number/float", "number/double", "number/"),
            List.of("string/date-time", "string/date-time-zoned"));

    private final List<String> breaks = new ArrayList<>();

    private Compatibility() {}

    /** The changes that would make a stored event fail or lose data, in words. */
    static List<String> breaks(JsonNode stored, JsonNode reader) {
        Compatibility check = new Compatibility();
        check.compare("", stored, reader);
        return check.breaks;
    }

    private void compare(String path, JsonNode stored, JsonNode reader) {
        if (stored.has("x-personal") && !reader.has("x-personal")) {
            breaks.add("'" + path + "' has lost @Personal, which would unmask it");
        }
        // Of a type that the stored schema only names, nothing is known to compare.
        if (reader.isEmpty() || (stored.has("x-java-type") && reader.has("oneOf"))) {
            return;
        }
        if (!widens(kind(stored), kind(reader))) {
            breaks.add("'" + path + "' was " + kind(stored).replaceFirst("/$", "") + " and is "
                    + kind(reader).replaceFirst("/$", ""));
            return;
        }
        compareVariants(path, stored, reader);
        if (reader.has("enum")) {
            List<JsonNode> kept = reader.path("enum").valueStream().toList();
            if (!stored.has("enum")) {
                breaks.add("'" + path + "' was any text and is an enum");
            }
            stored.path("enum")
                    .valueStream()
                    .filter(value -> !value.isNull() && !kept.contains(value))
                    .forEach(value -> breaks.add("'" + path + "' has lost the value " + value));
        }
        for (String part : List.of("items", "additionalProperties", "propertyNames")) {
            if (stored.has(part) != reader.has(part)) {
                breaks.add("'" + path + "' has changed between a map and a record");
                return;
            }
            if (stored.has(part)) {
                compare(path + "[]", stored.path(part), reader.path(part));
            }
        }
        compareFields(path.isEmpty() ? "" : path + ".", stored, reader);
    }

    private void compareVariants(String path, JsonNode stored, JsonNode reader) {
        Map<String, JsonNode> kept = variants(reader);
        variants(stored).forEach((name, variant) -> {
            if (kept.containsKey(name)) {
                compare(path + "(" + name + ")", variant, kept.get(name));
            } else {
                breaks.add("'" + path + "' has lost the variant " + name);
            }
        });
    }

    private static Map<String, JsonNode> variants(JsonNode schema) {
        Map<String, JsonNode> byName = new TreeMap<>();
        String property = schema.path("x-variant-in").asString("");
        schema.path("oneOf")
                .forEach(variant -> variant.path("properties")
                        .path(property)
                        .path("const")
                        .stringValueOpt()
                        .ifPresent(name -> byName.put(name, variant)));
        return byName;
    }

    private void compareFields(String prefix, JsonNode stored, JsonNode reader) {
        stored.path("properties").properties().forEach(field -> {
            if (reader.path("properties").has(field.getKey())) {
                compare(
                        prefix + field.getKey(),
                        field.getValue(),
                        reader.path("properties").path(field.getKey()));
            } else {
                // Reading would succeed, but a renamed field would silently lose its value.
                breaks.add("'" + prefix + field.getKey() + "' is gone");
            }
        });
        List<JsonNode> wasRequired = stored.path("required").valueStream().toList();
        reader.path("required")
                .valueStream()
                .filter(name -> !wasRequired.contains(name))
                .forEach(name ->
                        breaks.add("'" + prefix + name.asString() + "' is required, and stored events may lack it"));
    }

    private static String kind(JsonNode schema) {
        if (schema.has("oneOf")) {
            return "a sealed type/";
        }

        JsonNode type = schema.path("type").isArray() ? schema.path("type").path(0) : schema.path("type");
        return type.stringValue(schema.path("x-java-type").stringValue("any")) + "/"
                + schema.path("format").stringValue("");
    }

    private static boolean widens(String stored, String reader) {
        return stored.equals(reader)
                || (stored.startsWith("string/") && reader.equals("string/"))
                || WIDENINGS.stream()
                        .anyMatch(row -> row.contains(stored) && row.indexOf(stored) < row.indexOf(reader));
    }
}
