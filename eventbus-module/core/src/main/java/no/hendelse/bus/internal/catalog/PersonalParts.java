package no.hendelse.bus.internal.catalog;

import java.util.ArrayList;
import java.util.List;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Walks stored JSON beside the {@link Outline}s that describe it, and makes a copy in which values may be replaced. Masking and
 * erasing share this walk. The JSON need not fit any of the outlines.
 */
abstract class PersonalParts {
    /** What replaces a value that is not null, and that the {@code marked} parts call {@link Personal}. */
    abstract JsonNode personal(JsonNode value, List<Outline.Part> marked);

    /** What replaces any other text, number or boolean. The parts are empty if no outline describes the value. */
    JsonNode unmarked(JsonNode value, List<Outline.Part> parts) {
        return value;
    }

    final JsonNode replaceIn(JsonNode json, List<Outline> outlines) {
        return walk(json, outlines.stream().map(Outline::root).toList());
    }

    private JsonNode walk(JsonNode value, List<Outline.Part> parts) {
        if (value.isNull()) {
            return value;
        }
        List<Outline.Part> marked = new ArrayList<>(parts);
        marked.removeIf(part -> !part.isPersonal());
        if (!marked.isEmpty()) {
            return personal(value, marked);
        }
        return value.isContainer() ? walkInside(value, parts) : unmarked(value, parts);
    }

    JsonNode walkInside(JsonNode container, List<Outline.Part> parts) {
        if (container.isArray()) {
            List<Outline.Part> itemParts = inside(container, "", parts);
            ArrayNode items = Json.MAPPER.createArrayNode();
            container.forEach(item -> items.add(walk(item, itemParts)));
            return items;
        }
        ObjectNode fields = Json.MAPPER.createObjectNode();
        container.forEachEntry((name, value) -> fields.set(name, walk(value, inside(container, name, parts))));
        return fields;
    }

    static List<Outline.Part> inside(JsonNode container, String name, List<Outline.Part> parts) {
        List<Outline.Part> found = new ArrayList<>(parts.size());
        parts.forEach(part -> part.inside(container, name).ifPresent(found::add));
        return found;
    }
}
