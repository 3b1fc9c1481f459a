package no.hendelse.bus.internal.catalog;

import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes blanks. A blank is the value that an erasure leaves: it says nothing of the person, and fits its component's type. */
final class ErasedValues {
    private final Set<JavaType> open = new HashSet<>();

    private ErasedValues() {}

    /** A record whose constructor refuses blanks becomes null if the component allows null, so that the event stays readable. */
    static JsonNode of(RecordComponent component, JavaType type) {
        JsonNode blank = new ErasedValues().component(component, type);
        return Components.isRequired(component) || Payloads.fits(blank, type) ? blank : NullNode.getInstance();
    }

    static boolean hasBlank(JavaType type) {
        JsonNode blank = new ErasedValues().blank(type);
        return !blank.isNull() && Payloads.fits(blank, type);
    }

    private JsonNode component(RecordComponent component, JavaType declared) {
        JavaType type = declared.isReferenceType() ? declared.getContentType() : declared;
        return Components.isOptional(component) && !type.hasRawClass(String.class)
                ? NullNode.getInstance()
                : blank(type);
    }

    private JsonNode blank(JavaType type) {
        Optional<Scalar> scalar = Scalar.of(type);
        Optional<Variants> variants = Variants.of(type.getRawClass());
        if (scalar.isPresent() || type.isEnumType()) {
            return Json.MAPPER.valueToTree(scalar.map(Scalar::erased)
                    .orElseGet(() -> type.getRawClass().getEnumConstants()[0]));
        }
        if (type.isMapLikeType() || type.isTypeOrSubTypeOf(JsonNode.class)) {
            return type.isTypeOrSubTypeOf(ArrayNode.class)
                    ? Json.MAPPER.createArrayNode()
                    : Json.MAPPER.createObjectNode();
        }
        if (type.isContainerType()) {
            return Json.MAPPER.createArrayNode();
        }
        if (variants.isPresent()) {
            // The real variant may be personal too, so take the first variant that is not being blanked already.
            return variants.get().byName().entrySet().stream()
                    .filter(variant -> !open.contains(Variants.typeOf(variant.getValue(), type)))
                    .findFirst()
                    .<JsonNode>map(variant -> fields(Variants.typeOf(variant.getValue(), type))
                            .put(variants.get().property(), variant.getKey()))
                    .orElse(NullNode.getInstance());
        }
        return type.isRecordType() && !open.contains(type) ? fields(type) : NullNode.getInstance();
    }

    private ObjectNode fields(JavaType record) {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        open.add(record);
        for (RecordComponent component : record.getRawClass().getRecordComponents()) {
            fields.set(Components.jsonName(component), component(component, Components.type(component, record)));
        }
        open.remove(record);
        return fields;
    }
}
