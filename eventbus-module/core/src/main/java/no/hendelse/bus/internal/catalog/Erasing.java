package no.hendelse.bus.internal.catalog;

import java.util.List;
import java.util.function.Predicate;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Takes personal data out of stored JSON, so that it still fits its record. A value goes if any outline calls it personal, and
 * also if no outline describes it, since nobody can then say that it is not.
 */
public final class Erasing {
    private final Predicate<JsonNode> isTheirs;

    private Erasing(Predicate<JsonNode> isTheirs) {
        this.isTheirs = isTheirs;
    }

    /** Erases only inside the objects and arrays that pass the test. */
    public static String json(String stored, List<Outline> outlines, Predicate<JsonNode> isTheirs) {
        JsonNode data = Masking.parse(stored);
        return isTheirs.test(data)
                ? Json.MAPPER.writeValueAsString(new Erasing(isTheirs)
                        .erase(data, outlines.stream().map(Outline::root).toList()))
                : stored;
    }

    /** Returns a payload of the current version with none of its personal data, whoever's that is. */
    public static String allOf(String payload, Topic topic) {
        return json(payload, List.of(topic.outline()), part -> true);
    }

    private JsonNode erase(JsonNode value, List<Outline.Part> parts) {
        List<Outline.Part> personal =
                parts.stream().filter(Outline.Part::isPersonal).toList();
        if (value.isNull()) {
            return value;
        }
        if (!personal.isEmpty()) {
            return withKept(personal.get(0).erased(), value, personal);
        }
        if (value.isContainer()) {
            return isTheirs.test(value) ? eraseInside(value, parts) : value;
        }
        if (value.isBoolean() || parts.stream().anyMatch(Outline.Part::isPlain)) {
            return value;
        }
        return value.isNumber() ? IntNode.valueOf(0) : StringNode.valueOf(Personal.ERASED);
    }

    /** The blank that replaces a personal value, with what {@code keep} leaves of its texts, also inside a record. */
    private static JsonNode withKept(JsonNode blank, JsonNode value, List<Outline.Part> parts) {
        List<String> keep =
                parts.stream().flatMap(Outline.Part::keep).distinct().toList();
        if (!keep.isEmpty() && value.isString()) {
            return StringNode.valueOf(ErasedValues.kept(value.stringValue(), keep));
        }
        if (!blank.isObject()) {
            return blank;
        }
        ObjectNode fields = Json.MAPPER.createObjectNode();
        blank.forEachEntry(
                (name, field) -> fields.set(name, withKept(field, value.path(name), inside(value, name, parts))));
        return fields;
    }

    private JsonNode eraseInside(JsonNode container, List<Outline.Part> parts) {
        if (container.isArray()) {
            List<Outline.Part> items = inside(container, "", parts);
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(container
                            .valueStream()
                            .map(item -> erase(item, items))
                            .toList());
        }
        ObjectNode fields = Json.MAPPER.createObjectNode();
        container.forEachEntry((name, value) -> fields.set(name, erase(value, inside(container, name, parts))));
        return fields;
    }

    private static List<Outline.Part> inside(JsonNode container, String name, List<Outline.Part> parts) {
        return parts.stream()
                .flatMap(part -> part.inside(container, name).stream())
                .toList();
    }
}
