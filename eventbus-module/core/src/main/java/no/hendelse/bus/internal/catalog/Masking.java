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
import tools.jackson.databind.node.StringNode;

/**
 * Hides the {@link Personal} parts of a stored event. Where no record describes a value, nobody knows whether it is
 * personal, so every text and number is hidden there.
 */
public final class Masking extends PersonalParts {
    static final String MASK = "***";

    /** A shorter value would be found inside innocent words. */
    private static final int SHORTEST_IN_TEXT = 3;

    private final Set<String> hidden = new HashSet<>();
    private final JsonNode payload;
    private final @Nullable JsonNode context;

    Masking(Contents stored, Optional<Class<?>> payloadShape, Optional<Class<?>> contextShape) {
        payload = replaceIn(parse(stored.payload()), payloadShape);
        context = stored.context() == null ? null : replaceIn(parse(stored.context()), contextShape);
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
        return payload;
    }

    public @Nullable JsonNode context() {
        return context;
    }

    /** Hides the event's personal values where a text quotes them, as an exception's message may. */
    public String text(String text) {
        return hidden.stream()
                .filter(value -> value.length() >= SHORTEST_IN_TEXT)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .reduce(text, (result, value) -> result.replace(value, MASK));
    }

    @Override
    JsonNode personal(JsonNode value, RecordComponent component, JavaType type) {
        return unexplained(value);
    }

    @Override
    JsonNode unexplained(JsonNode value) {
        remember(value);
        return StringNode.valueOf(MASK);
    }

    private void remember(JsonNode value) {
        if (value.isValueNode() && !value.isNull() && !value.isBoolean()) {
            hidden.add(value.asString());
        }
        value.forEach(this::remember);
    }

    /** Replaces each personal field that another service has masked with the value that an erasure would leave. */
    public static JsonNode masksAsErased(JsonNode data, Topic topic) {
        PersonalParts unmasking = new PersonalParts() {
            @Override
            JsonNode personal(JsonNode value, RecordComponent component, JavaType type) {
                return value.isString() && value.stringValue().equals(MASK)
                        ? ErasedValues.of(value, component, type)
                        : value;
            }

            @Override
            JsonNode unexplained(JsonNode value) {
                return value;
            }
        };
        return unmasking.replaceIn(data, Optional.of(topic.type()));
    }
}
