package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.RecordComponent;
import java.util.Optional;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Walks stored JSON beside the record that describes it, and replaces the {@link Personal} parts. The JSON may no longer fit the record. */
abstract class PersonalParts {
    /** What takes the place of a personal value, which is not null. */
    abstract JsonNode personal(JsonNode value, RecordComponent component, JavaType type);

    /** What takes the place of a text or a number that no record describes. */
    abstract JsonNode unexplained(JsonNode value);

    final JsonNode replaceIn(JsonNode json, Optional<Class<?>> shape) {
        return walk(json, shape.map(Json.MAPPER::constructType).orElse(null));
    }

    private JsonNode walk(JsonNode node, @Nullable JavaType type) {
        if (type != null && type.isReferenceType()) {
            return walk(node, type.getContentType());
        }
        if (!node.isContainer()) {
            boolean explained = type != null
                    && !type.isRecordType()
                    && Variants.of(type.getRawClass()).isEmpty();
            return explained || !(node.isString() || node.isNumber()) ? node : unexplained(node);
        }
        if (node.isArray()) {
            JavaType item = type == null ? null : type.getContentType();
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(node.valueStream().map(value -> walk(value, item)).toList());
        }
        Optional<Variants> variants = type == null ? Optional.empty() : Variants.of(type.getRawClass());
        Optional<JavaType> variant = variants.map(
                        known -> known.byName().get(node.path(known.property()).asString("")))
                .map(record -> Variants.typeOf(record, requireNonNull(type)));
        ObjectNode fields = Json.MAPPER.createObjectNode();
        node.forEachEntry((name, value) -> fields.set(
                name,
                variant.isPresent() && name.equals(variants.orElseThrow().property())
                        ? value
                        : field(name, value, variant.orElse(type))));
        return fields;
    }

    private JsonNode field(String name, JsonNode value, @Nullable JavaType owner) {
        if (owner == null || !owner.isRecordType()) {
            return walk(value, owner == null ? null : owner.getContentType());
        }
        RecordComponent component = Components.named(owner.getRawClass(), name).orElse(null);
        if (component == null) {
            return walk(value, null);
        }
        JavaType type = Components.type(component, owner);
        return component.isAnnotationPresent(Personal.class) && !value.isNull()
                ? personal(value, component, type)
                : walk(value, type);
    }
}
