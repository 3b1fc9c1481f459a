package no.hendelse.bus.internal.catalog;

import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Describes a topic's payload as JSON Schema, by the same rules that the bus reads it with. */
public final class JsonSchema {
    private record Scalar(String type, @Nullable String format) {}

    private static final Map<Class<?>, Scalar> SCALARS = Map.ofEntries(
            Map.entry(String.class, new Scalar("string", null)),
            Map.entry(Boolean.class, new Scalar("boolean", null)),
            Map.entry(Byte.class, new Scalar("integer", "int8")),
            Map.entry(Short.class, new Scalar("integer", "int16")),
            Map.entry(Integer.class, new Scalar("integer", "int32")),
            Map.entry(Long.class, new Scalar("integer", "int64")),
            Map.entry(BigInteger.class, new Scalar("integer", null)),
            Map.entry(Float.class, new Scalar("number", "float")),
            Map.entry(Double.class, new Scalar("number", "double")),
            Map.entry(BigDecimal.class, new Scalar("number", null)),
            Map.entry(UUID.class, new Scalar("string", "uuid")),
            Map.entry(URI.class, new Scalar("string", "uri-reference")),
            Map.entry(Currency.class, new Scalar("string", "currency")),
            Map.entry(byte[].class, new Scalar("string", "byte")),
            Map.entry(Instant.class, new Scalar("string", "date-time")),
            Map.entry(OffsetDateTime.class, new Scalar("string", "date-time")),
            Map.entry(ZonedDateTime.class, new Scalar("string", "date-time")),
            Map.entry(LocalDateTime.class, new Scalar("string", "date-time-local")),
            Map.entry(LocalDate.class, new Scalar("string", "date")),
            Map.entry(LocalTime.class, new Scalar("string", "time-local")),
            Map.entry(Duration.class, new Scalar("string", "duration")));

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
        Scalar scalar =
                SCALARS.get(MethodType.methodType(type.getRawClass()).wrap().returnType());
        if (scalar != null) {
            typed(schema, scalar.type(), nullable);
            return scalar.format() == null ? schema : schema.put("format", scalar.format());
        }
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
        } else if (!type.isRecordType() && !type.isJavaLangObject()) {
            // Its JSON is its own business, so all that can be checked is that it stays the same class.
            schema.put("x-java-type", type.toCanonical());
        }
        return schema;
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
