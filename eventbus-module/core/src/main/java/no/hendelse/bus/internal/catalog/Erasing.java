package no.hendelse.bus.internal.catalog;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Takes personal data out of stored JSON, so that the JSON still fits its record. A value is erased if any {@link Outline} calls it
 * personal. A value that no outline describes is erased too, since it may be personal.
 */
public final class Erasing extends PersonalParts {
    private final Predicate<JsonNode> isTheirs;

    /** The objects that stand beside a person's address and have no address of their own, such as an order's delivery details. */
    private final Set<JsonNode> partsOfTheirs = Collections.newSetFromMap(new IdentityHashMap<>());

    private Erasing(Predicate<JsonNode> isTheirs) {
        this.isTheirs = isTheirs;
    }

    /** Erases only inside the objects and arrays that pass the test, and the objects that are parts of those. */
    public static String json(String stored, List<Outline> outlines, Predicate<JsonNode> isTheirs) {
        JsonNode data = Masking.parse(stored);
        return isTheirs.test(data)
                ? Json.MAPPER.writeValueAsString(new Erasing(isTheirs).replaceIn(data, outlines))
                : stored;
    }

    /** Returns a payload of the current version with none of its personal data, whoever the data is about. */
    public static String allOf(String payload, Topic topic) {
        return json(payload, List.of(Outline.of(topic.type())), part -> true);
    }

    @Override
    JsonNode walkInside(JsonNode container, List<Outline.Part> parts) {
        boolean isPart = partsOfTheirs.contains(container);
        if (!isPart && !isTheirs.test(container)) {
            return container;
        }
        if (container.isObject()
                && (isPart || container.valueStream().anyMatch(value -> value.isString() && isTheirs.test(value)))) {
            container
                    .valueStream()
                    .filter(value -> value.isObject()
                            && !isTheirs.test(value)
                            && !value.toString().contains("@"))
                    .forEach(partsOfTheirs::add);
        }
        return super.walkInside(container, parts);
    }

    @Override
    JsonNode personal(JsonNode value, List<Outline.Part> marked) {
        return erased(value, marked);
    }

    @Override
    JsonNode unmarked(JsonNode value, List<Outline.Part> parts) {
        if (value.isBoolean() || parts.stream().anyMatch(Outline.Part::isPlain)) {
            return value;
        }
        return value.isNumber() ? IntNode.valueOf(0) : StringNode.valueOf(Personal.ERASED);
    }

    /** What an erasure leaves of a personal value: a blank, and whatever {@link Personal#keep} names in its texts. */
    static JsonNode erased(JsonNode value, List<Outline.Part> marked) {
        return withKept(marked.get(0).erased(), value, marked);
    }

    private static JsonNode withKept(JsonNode blank, JsonNode value, List<Outline.Part> parts) {
        List<String> keep =
                parts.stream().flatMap(Outline.Part::keep).distinct().toList();
        if (!keep.isEmpty() && value.isString()) {
            return StringNode.valueOf(kept(value.stringValue(), keep));
        }
        if (!blank.isObject()) {
            return blank;
        }
        ObjectNode fields = Json.MAPPER.createObjectNode();
        blank.forEachEntry(
                (name, field) -> fields.set(name, withKept(field, value.path(name), inside(value, name, parts))));
        return fields;
    }

    private static String kept(String json, List<String> pointers) {
        JsonNode whole = Masking.parse(json);
        ObjectNode kept = Json.MAPPER.createObjectNode();
        for (String text : pointers) {
            JsonPointer pointer = JsonPointer.compile(text);
            if (!whole.at(pointer).isMissingNode()) {
                kept.withObject(pointer.head()).set(pointer.last().getMatchingProperty(), whole.at(pointer));
            }
        }
        return Json.MAPPER.writeValueAsString(kept);
    }
}
