package no.hendelse.bus.internal.catalog;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Where a record's JSON has personal data, in a form that can be stored for builds that lack the record.
 *
 * <p>An outline is a list of records, the outermost first. Each record maps a field's name to one of these:
 *
 * <ul>
 *   <li>{@code {}}, a plain value, which has no personal data in it
 *   <li>{@code {"erased": VALUE, "keep": [POINTER]}}, a {@link Personal} value and what an erasure leaves of it.
 *       If the value is a record, the description also has its {@code "record"}
 *   <li>{@code {"each": …}}, a list or a map
 *   <li>{@code {"record": INDEX}}, the record at that place in the list
 *   <li>{@code {"tag": FIELD, "variants": {NAME: {"record": INDEX}}}}, a sealed interface
 * </ul>
 */
public record Outline(JsonNode records) {
    private static final ClassValue<Outline> KNOWN = new ClassValue<>() {
        @Override
        protected Outline computeValue(Class<?> record) {
            Writer writer = new Writer();
            writer.describe(Json.MAPPER.constructType(record));
            return new Outline(writer.records);
        }
    };

    public static Outline of(Class<?> record) {
        return KNOWN.get(record);
    }

    /** The names of each record's fields. */
    public Stream<Set<String>> fieldsOfEachRecord() {
        return records.valueStream().map(fields -> Set.copyOf(fields.propertyNames()));
    }

    public Set<String> fieldNames() {
        return fieldsOfEachRecord().flatMap(Set::stream).collect(Collectors.toSet());
    }

    Part root() {
        return new Part(records, Json.MAPPER.createObjectNode().put("record", 0));
    }

    /** What an outline says of one value. */
    record Part(JsonNode records, JsonNode description) {
        boolean isPlain() {
            return description.isEmpty();
        }

        boolean isRecord() {
            return description.has("record") || description.has("tag");
        }

        boolean isPersonal() {
            return description.has("erased");
        }

        JsonNode erased() {
            return description.required("erased");
        }

        Stream<String> keep() {
            return description.path("keep").valueStream().map(JsonNode::asString);
        }

        /** The part for a field of this object, or for an item of this array, whose name is "". Empty if the outline has no such part. */
        Optional<Part> inside(JsonNode container, String name) {
            if (isPlain()) {
                return Optional.of(this);
            }
            String tag = description.path("tag").asString("");
            JsonNode record = description.has("tag")
                    ? description.path("variants").path(container.path(tag).asString(""))
                    : description;
            JsonNode found = description.has("each")
                    ? description.get("each")
                    : records.path(record.path("record").asInt(-1)).path(name);
            if (description.has("tag") && !record.isMissingNode() && name.equals(tag)) {
                found = Json.MAPPER.createObjectNode();
            }
            return found.isMissingNode() ? Optional.empty() : Optional.of(new Part(records, found));
        }
    }

    private static final class Writer {
        private final ArrayNode records = Json.MAPPER.createArrayNode();
        private final List<JavaType> described = new ArrayList<>();

        private ObjectNode describe(JavaType type) {
            ObjectNode description = Json.MAPPER.createObjectNode();
            Optional<Variants> variants = Variants.of(type.getRawClass());
            if (type.isReferenceType()) {
                return describe(type.getContentType());
            } else if (type.isRecordType()) {
                description.put("record", indexOf(type));
            } else if (variants.isPresent()) {
                ObjectNode byName =
                        description.put("tag", variants.get().property()).putObject("variants");
                variants.get()
                        .byName()
                        .forEach((name, record) -> byName.set(name, describe(Variants.typeOf(record, type))));
            } else if (type.isContainerType() && Scalar.of(type).isEmpty()) {
                description.set("each", describe(type.getContentType()));
            }
            return description;
        }

        private int indexOf(JavaType record) {
            if (!described.contains(record)) {
                described.add(record);
                ObjectNode fields = records.addObject();
                for (RecordComponent component : record.getRawClass().getRecordComponents()) {
                    fields.set(Components.jsonName(component), describe(component, Components.type(component, record)));
                }
            }
            return described.indexOf(record);
        }

        private ObjectNode describe(RecordComponent component, JavaType type) {
            Personal mark = component.getAnnotation(Personal.class);
            if (mark == null) {
                return describe(type);
            }
            ObjectNode description = Json.MAPPER.createObjectNode();
            if (type.isRecordType()) {
                description.put("record", indexOf(type));
            }
            Stream.of(mark.keep()).forEach(description.putArray("keep")::add);
            return description.set("erased", ErasedValues.of(component, type));
        }
    }
}
