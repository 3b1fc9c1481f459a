package no.hendelse.bus.internal.catalog;

import java.lang.reflect.RecordComponent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Hides the {@link Personal} parts of a stored payload. It works on the JSON, which may no longer fit its record. */
public final class Masking {
    private static final String MASK = "***";

    /** A shorter value would be found inside innocent words. */
    private static final int SHORTEST_IN_TEXT = 3;

    private final Set<String> hidden = new HashSet<>();
    private final JsonNode masked;

    /** Where no record describes a value, nobody knows whether it is personal, so every text and number is hidden. */
    public Masking(String payload, Optional<Topic> topic, int version) {
        masked = mask(
                parse(payload),
                topic.flatMap(known -> known.shape(version))
                        .map(Json.MAPPER::constructType)
                        .orElse(null));
    }

    /** What is not JSON comes back as one text, so that an operator can still see it. */
    public static JsonNode parse(String payload) {
        try {
            return Json.MAPPER.readTree(payload);
        } catch (JacksonException | NumberFormatException e) {
            return StringNode.valueOf(payload);
        }
    }

    public JsonNode payload() {
        return masked;
    }

    /** Hides the payload's personal values where a text quotes them, as an exception's message may. */
    public String text(String text) {
        return hidden.stream()
                .filter(value -> value.length() >= SHORTEST_IN_TEXT)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .reduce(text, (result, value) -> result.replace(value, MASK));
    }

    private JsonNode mask(JsonNode node, @Nullable JavaType type) {
        if (type != null && type.isReferenceType()) {
            return mask(node, type.getContentType());
        }
        if (node.isArray()) {
            ArrayNode items = Json.MAPPER.createArrayNode();
            node.forEach(item -> items.add(mask(item, type == null ? null : type.getContentType())));
            return items;
        }
        if (node.isObject()) {
            ObjectNode fields = Json.MAPPER.createObjectNode();
            node.properties()
                    .forEach(field -> fields.set(field.getKey(), field(field.getKey(), field.getValue(), type)));
            return fields;
        }
        if ((node.isString() || node.isNumber()) && (type == null || type.isRecordType())) {
            remember(node);
            return StringNode.valueOf(MASK);
        }
        return node;
    }

    private JsonNode field(String name, JsonNode value, @Nullable JavaType owner) {
        if (owner == null || !owner.isRecordType()) {
            return mask(value, owner == null ? null : owner.getContentType());
        }
        Optional<RecordComponent> component = Components.named(owner.getRawClass(), name);
        if (component.filter(known -> known.isAnnotationPresent(Personal.class)).isPresent() && !value.isNull()) {
            remember(value);
            return StringNode.valueOf(MASK);
        }
        return mask(value, component.map(known -> Components.type(known, owner)).orElse(null));
    }

    private void remember(JsonNode value) {
        if (value.isValueNode() && !value.isNull() && !value.isBoolean()) {
            hidden.add(value.asString());
        }
        value.forEach(this::remember);
    }
}
