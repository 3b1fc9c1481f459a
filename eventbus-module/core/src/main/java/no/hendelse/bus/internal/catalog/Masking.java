package no.hendelse.bus.internal.catalog;

import java.lang.reflect.RecordComponent;
import java.util.Optional;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Hides the {@link Personal} parts of a stored payload. It works on the JSON, which may no longer fit its record. */
public final class Masking {
    private static final JsonNode MASK = StringNode.valueOf("***");

    private Masking() {}

    /** Without the topic's record nobody knows what is personal, so every text is hidden. */
    public static JsonNode mask(JsonNode payload, Optional<Topic> topic) {
        return mask(
                payload,
                topic.map(known -> Json.MAPPER.constructType(known.type())).orElse(null));
    }

    private static JsonNode mask(JsonNode node, @Nullable JavaType type) {
        if (type != null && type.isReferenceType()) {
            return mask(node, type.getContentType());
        }
        if (node.isArray()) {
            ArrayNode masked = Json.MAPPER.createArrayNode();
            node.forEach(item -> masked.add(mask(item, type == null ? null : type.getContentType())));
            return masked;
        }
        if (node.isObject()) {
            ObjectNode masked = Json.MAPPER.createObjectNode();
            node.properties()
                    .forEach(field -> masked.set(field.getKey(), field(field.getKey(), field.getValue(), type)));
            return masked;
        }
        return type == null && node.isString() ? MASK : node;
    }

    private static JsonNode field(String name, JsonNode value, @Nullable JavaType owner) {
        if (owner == null || !owner.isRecordType()) {
            return mask(value, owner == null ? null : owner.getContentType());
        }
        Optional<RecordComponent> component = Components.named(owner.getRawClass(), name);
        if (component.filter(known -> known.isAnnotationPresent(Personal.class)).isPresent() && !value.isNull()) {
            return MASK;
        }
        return mask(
                value,
                component
                        .map(known -> Json.MAPPER
                                .getTypeFactory()
                                .resolveMemberType(known.getGenericType(), owner.getBindings()))
                        .orElse(null));
    }
}
