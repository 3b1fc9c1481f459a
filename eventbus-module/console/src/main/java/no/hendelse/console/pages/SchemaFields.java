package no.hendelse.console.pages;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The fields of a topic's JSON Schema as the rows of a table. */
public final class SchemaFields {
    /** The path is such as {@code slots[].email}, and the notes such as {@code optional, personal}. */
    public record Field(String path, String type, String notes) {}

    private final List<Field> fields = new ArrayList<>();

    private SchemaFields() {}

    static List<Field> of(JsonNode schema) {
        SchemaFields table = new SchemaFields();
        table.addInside("", schema);
        return table.fields;
    }

    private void addInside(String path, JsonNode schema) {
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asString).toList();
        schema.path("properties").forEachEntry((name, field) -> {
            String inner = path.isEmpty() ? name : path + "." + name;
            fields.add(new Field(inner, typeOf(field), notes(field, required.contains(name))));
            addInside(inner, field);
        });
        if (schema.has("items")) {
            addInside(path + "[]", schema.get("items"));
        }
        if (schema.has("additionalProperties")) {
            addInside(path + ".*", schema.get("additionalProperties"));
        }
        String variantIn = schema.path("x-variant-in").asString("");
        schema.path("oneOf")
                .forEach(variant -> addInside(
                        path + "("
                                + variant.path("properties")
                                        .path(variantIn)
                                        .path("const")
                                        .asString("") + ")",
                        variant));
    }

    private static String typeOf(JsonNode schema) {
        if (schema.has("items")) {
            return "list of " + typeOf(schema.get("items"));
        }
        if (schema.has("additionalProperties")) {
            return "map of " + typeOf(schema.get("additionalProperties"));
        }
        if (schema.has("enum") || schema.has("const")) {
            return Stream.concat(schema.path("enum").valueStream(), Stream.of(schema.path("const")))
                    .filter(value -> value.isValueNode() && !value.isNull())
                    .map(JsonNode::asString)
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        JsonNode type = schema.path("type").isArray() ? schema.path("type").get(0) : schema.path("type");
        return type.asString(
                        schema.has("oneOf")
                                ? "one of several objects"
                                : schema.path("x-java-type").asString("any"))
                + (schema.has("format") ? " (" + schema.get("format").asString() + ")" : "");
    }

    private static String notes(JsonNode schema, boolean isRequired) {
        return Stream.of(isRequired ? "" : "optional", schema.has("x-personal") ? "personal" : "")
                .filter(note -> !note.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
