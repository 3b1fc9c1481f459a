package no.hendelse.bus.internal.intake;

import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.catalog.Components;
import no.hendelse.bus.internal.catalog.Scalar;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.catalog.Variants;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Describes a topic's payload as JSON Schema, by the same rules that the bus reads it with. */
public final class JsonSchema {
    private final Set<JavaType> open = new HashSet<>();

    private JsonSchema() {}

    public static JsonNode of(Topic topic, int version) {
        ObjectNode schema = Json.MAPPER
                .createObjectNode()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", topic.name());
        return schema.setAll(new JsonSchema()
                .describe(Json.MAPPER.constructType(topic.shape(version).orElseThrow()), false));
    }

    private ObjectNode describe(JavaType type, boolean nullable) {
        if (type.isReferenceType()) {
            return describe(type.getContentType(), true);
        }
        ObjectNode schema = Json.MAPPER.createObjectNode();
        Scalar scalar = Scalar.of(type).orElse(null);
        if (scalar != null && scalar.type() != null) {
            typed(schema, scalar.type(), nullable);
            return scalar.format() == null ? schema : schema.put("format", scalar.format());
        }
        Optional<Variants> variants = Variants.of(type.getRawClass());
        if (type.isEnumType()) {
            ArrayNode values = typed(schema, "string", nullable).putArray("enum");
            Stream.of(type.getRawClass().getEnumConstants())
                    .forEach(constant -> values.add(Json.MAPPER.<JsonNode>valueToTree(constant)));
            if (nullable) {
                values.addNull();
            }
        } else if (type.isMapLikeType()) {
            typed(schema, "object", nullable).set("additionalProperties", describe(type.getContentType(), false));
            schema.set("propertyNames", describe(type.getKeyType(), false).retain("enum", "format"));
        } else if (type.isContainerType()) {
            typed(schema, "array", nullable).set("items", describe(type.getContentType(), false));
        } else if (type.isRecordType() && open.add(type)) {
            describeRecord(type, typed(schema, "object", nullable));
            open.remove(type);
        } else if (variants.isPresent() && open.add(type)) {
            describeVariants(type, variants.get(), schema, nullable);
            open.remove(type);
        } else if (!type.isRecordType() && variants.isEmpty() && !type.isJavaLangObject()) {
            // Such a class decides its own JSON, so the schema can only name the class.
            schema.put("x-java-type", type.toCanonical());
        }
        return schema;
    }

    private void describeVariants(JavaType type, Variants variants, ObjectNode schema, boolean nullable) {
        ArrayNode choices = schema.put("x-variant-in", variants.property()).putArray("oneOf");
        variants.byName().forEach((name, record) -> {
            ObjectNode choice = describe(Variants.typeOf(record, type), false);
            choice.withObjectProperty("properties")
                    .putObject(variants.property())
                    .put("const", name);
            choice.withArrayProperty("required").add(variants.property());
            choices.add(choice);
        });
        if (nullable) {
            choices.addObject().put("type", "null");
        }
    }

    private void describeRecord(JavaType type, ObjectNode schema) {
        ObjectNode properties = schema.putObject("properties");
        ArrayNode required = schema.putArray("required");
        for (RecordComponent component : type.getRawClass().getRecordComponents()) {
            boolean isRequired = Components.isRequired(component);
            ObjectNode property = describe(Components.type(component, type), !isRequired);
            if (component.isAnnotationPresent(Personal.class)) {
                property.put("x-personal", true);
                Stream.of(component.getAnnotation(Personal.class).keep())
                        .forEach(pointer -> property.withArrayProperty("x-keep").add(pointer));
            }
            properties.set(Components.jsonName(component), property);
            if (isRequired) {
                required.add(Components.jsonName(component));
            }
        }
    }

    private static ObjectNode typed(ObjectNode schema, String type, boolean nullable) {
        if (nullable) {
            schema.putArray("type").add(type).add("null");
            return schema;
        }
        return schema.put("type", type);
    }
}
