package no.hendelse.bus.internal.catalog;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;

/**
 * The records that a sealed interface permits, by the names that they are stored under.
 *
 * @param property the field of the JSON that holds the variant's name
 */
public record Variants(String property, Map<String, Class<?>> byName) {
    private static final ClassValue<Optional<Variants>> KNOWN = new ClassValue<>() {
        @Override
        protected Optional<Variants> computeValue(Class<?> type) {
            return type.isInterface() && type.isSealed() ? Optional.of(read(type)) : Optional.empty();
        }
    };

    /** Empty for any type but a sealed interface. */
    public static Optional<Variants> of(Class<?> type) {
        return KNOWN.get(type);
    }

    /** A host's own {@link JsonTypeInfo} decides, since the host's events are already stored that way. */
    private static Variants read(Class<?> type) {
        JsonTypeInfo own = declaration(type).orElse(null);
        JsonTypeInfo.Id id = own == null ? JsonTypeInfo.Id.SIMPLE_NAME : own.use();
        Map<String, Class<?>> byName = new LinkedHashMap<>();
        permitted(type).forEach(variant -> byName.put(nameOf(variant, type, id), variant));
        String property = own == null || own.property().isEmpty() ? id.getDefaultPropertyName() : own.property();
        return new Variants(String.valueOf(property), Collections.unmodifiableMap(byName));
    }

    /** The {@link JsonTypeInfo} of the interface or of a parent interface, since Jackson looks at both. */
    static Optional<JsonTypeInfo> declaration(Class<?> type) {
        return withParents(type)
                .flatMap(owner -> Stream.ofNullable(owner.getAnnotation(JsonTypeInfo.class)))
                .findFirst();
    }

    private static Stream<Class<?>> withParents(Class<?> type) {
        return Stream.concat(Stream.of(type), Stream.of(type.getInterfaces()).flatMap(Variants::withParents));
    }

    /** The classes that a sealed interface permits, also through nested sealed interfaces. */
    static Stream<Class<?>> permitted(Class<?> type) {
        return type.isInterface() && type.isSealed()
                ? Stream.of(type.getPermittedSubclasses())
                        .flatMap(Variants::permitted)
                        .distinct()
                : Stream.of(type);
    }

    private static String nameOf(Class<?> variant, Class<?> type, JsonTypeInfo.Id id) {
        if (id == JsonTypeInfo.Id.CLASS) {
            return variant.getName();
        }
        Stream<String> listed = withParents(type)
                .flatMap(owner -> Stream.ofNullable(owner.getAnnotation(JsonSubTypes.class)))
                .flatMap(all -> Stream.of(all.value()))
                .filter(one -> one.value() == variant)
                .map(JsonSubTypes.Type::name);
        return Stream.concat(
                        listed,
                        Stream.ofNullable(variant.getAnnotation(JsonTypeName.class))
                                .map(JsonTypeName::value))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(
                        id == JsonTypeInfo.Id.NAME
                                ? variant.getName().replaceFirst(".*[.]", "")
                                : variant.getSimpleName());
    }

    /** The variant's type, with the type arguments of the declared interface. */
    public static JavaType typeOf(Class<?> variant, JavaType declared) {
        return Json.MAPPER.getTypeFactory().constructSpecializedType(declared, variant);
    }
}
