package no.hendelse.bus.internal.catalog;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.Personal;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.annotation.JsonSerialize;

/** Refuses a record with a component whose value would come back from JSON as another value. */
final class StorableTypes {
    private static final Set<Class<?>> KEYS =
            Set.of(String.class, Integer.class, Long.class, UUID.class, LocalDate.class, Currency.class);
    private static final Set<JsonTypeInfo.Id> NAMED =
            Set.of(JsonTypeInfo.Id.NAME, JsonTypeInfo.Id.SIMPLE_NAME, JsonTypeInfo.Id.CLASS);

    private static final Set<Class<? extends Annotation>> RESHAPING =
            Set.of(JsonNaming.class, JsonValue.class, JsonUnwrapped.class, JsonAnyGetter.class, JsonGetter.class);

    private final Class<?> root;
    private final Set<JavaType> seen = new HashSet<>();

    private StorableTypes(Class<?> root) {
        this.root = root;
    }

    static void check(Class<?> record) {
        new StorableTypes(record).check("", Json.MAPPER.constructType(record));
    }

    private void check(String path, JavaType type) {
        check(path, type, false);
    }

    /** @param hasOwnForm whether the component names its own serializer or deserializer */
    private void check(String path, JavaType type, boolean hasOwnForm) {
        Class<?> raw = type.getRawClass();
        if (Scalar.ofJdk(raw).isPresent()
                || type.isEnumType()
                || type.isTypeOrSubTypeOf(JsonNode.class)
                || !seen.add(type)) {
            return;
        }
        if (type.isRecordType()) {
            require(
                    !holdsPersonal(type, new HashSet<>()) || hasOwnFields(type),
                    path,
                    "has @Personal data, and Jackson annotations that rename or move its fields. Name fields with @JsonProperty alone");
            for (RecordComponent component : raw.getRecordComponents()) {
                String inner = (path.isEmpty() ? "" : path + ".") + component.getName();
                JsonIgnore ignored = component.getAccessor().getAnnotation(JsonIgnore.class);
                require(ignored == null || !ignored.value(), inner, "is left out by @JsonIgnore. Remove one of them");
                JavaType held = Components.type(component, type);
                check(
                        inner,
                        held,
                        Stream.of(JsonDeserialize.class, JsonSerialize.class)
                                .anyMatch(component.getAccessor()::isAnnotationPresent));
                require(
                        !component.isAnnotationPresent(Personal.class)
                                || !Components.isRequired(component)
                                || ErasedValues.hasBlank(held),
                        inner,
                        "is @Personal, and an erasure has no value of its type to leave. Make it @Nullable, or mark the text inside it");
            }
        } else if (Variants.of(raw).isPresent()) {
            checkVariants(path, type, Variants.of(raw).get());
        } else if (raw == Optional.class || type.isArrayType() || isA(type, List.class) || isA(type, Set.class)) {
            require(
                    !(raw == Optional.class && type.getContentType().isReferenceType()),
                    path,
                    "is an Optional in an Optional. Drop one");
            check(path, type.getContentType(), hasOwnForm);
        } else if (isA(type, Map.class)) {
            require(
                    type.getKeyType().isEnumType()
                            || KEYS.contains(type.getKeyType().getRawClass()),
                    path,
                    "has keys of the type " + type.getKeyType().toCanonical()
                            + ". Use String, an enum, Integer, Long, UUID, LocalDate or Currency");
            check(path, type.getContentType(), hasOwnForm);
        } else {
            require(
                    isValueClass(raw),
                    path,
                    "is a " + type.toCanonical() + ", which would not arrive equal. " + cure(raw));
            require(
                    !holdsPersonal(type, new HashSet<>()),
                    path,
                    "is a class that holds @Personal data, which masking and erasing cannot find there. Make it a record");
            require(
                    hasOwnForm || Wrapper.bare(raw).isPresent() || !PlainClasses.losesItsState(raw),
                    path,
                    "is a " + raw.getName()
                            + ", which Jackson cannot read back. Make it a record, or put @JsonCreator on a constructor that"
                            + " takes all its values, with a @JsonProperty on each parameter that names a getter");
        }
    }

    private static boolean holdsPersonal(JavaType type, Set<JavaType> visited) {
        Class<?> raw = type.getRawClass();
        if (!visited.add(type) || (raw.getName().startsWith("java.") && !type.hasContentType()) || type.isEnumType()) {
            return false;
        }
        Stream<JavaType> inside = type.hasContentType()
                ? Stream.of(type.getContentType())
                : Variants.of(raw).isPresent()
                        ? Variants.permitted(raw).map(variant -> Variants.typeOf(variant, type))
                        : Stream.of(raw.getDeclaredFields())
                                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                                .map(field -> Json.MAPPER
                                        .getTypeFactory()
                                        .resolveMemberType(field.getGenericType(), type.getBindings()));
        return (raw.isRecord()
                        && Stream.of(raw.getRecordComponents())
                                .anyMatch(component -> component.isAnnotationPresent(Personal.class)))
                || inside.anyMatch(inner -> holdsPersonal(inner, visited));
    }

    /** Whether the record's JSON is an object with one field for each component. Masking and erasing rely on that. */
    private static boolean hasOwnFields(JavaType record) {
        Class<?> raw = record.getRawClass();
        return Stream.<AnnotatedElement>concat(
                                Stream.concat(Stream.of(raw), Stream.of(raw.getInterfaces())),
                                Stream.of(raw.getDeclaredMethods()))
                        .noneMatch(element -> RESHAPING.stream().anyMatch(element::isAnnotationPresent))
                && Optional.ofNullable(raw.getAnnotation(JsonFormat.class))
                        .filter(format -> format.shape() == JsonFormat.Shape.ARRAY)
                        .isEmpty();
    }

    private static boolean isA(JavaType type, Class<?> container) {
        return type.isTypeOrSubTypeOf(container) && type.isContainerType();
    }

    private void checkVariants(String path, JavaType type, Variants variants) {
        JsonTypeInfo own = Variants.declaration(type.getRawClass()).orElse(null);
        require(
                own == null || (NAMED.contains(own.use()) && own.include() == JsonTypeInfo.As.PROPERTY),
                path,
                "has a @JsonTypeInfo that does not name the variant in a property of its own. Remove that annotation");
        require(
                !type.getRawClass().isAnnotationPresent(JsonDeserialize.class),
                path,
                "has @JsonDeserialize, which hides its variants. Remove that annotation");
        require(
                variants.byName().size()
                        == Variants.permitted(type.getRawClass()).count(),
                path,
                "has two variants with one name. Rename one, or give it @JsonTypeName");
        variants.byName().values().forEach(variant -> {
            require(variant.isRecord(), path, "has the variant " + variant.getName() + ". Make that a record");
            check(path, Variants.typeOf(variant, type));
        });
    }

    /** Whether it is a host's own class with an {@code equals}, which lets each fire check that the value survives JSON. */
    private static boolean isValueClass(Class<?> type) {
        return !type.getName().startsWith("java.")
                && !Modifier.isAbstract(type.getModifiers())
                && Stream.of(type.getMethods())
                        .anyMatch(method ->
                                method.getName().equals("equals") && method.getDeclaringClass() != Object.class);
    }

    private static String cure(Class<?> type) {
        if (Date.class.isAssignableFrom(type) || Calendar.class.isAssignableFrom(type)) {
            return "Use Instant or ZonedDateTime";
        }
        if (Wrapper.of(type).isPresent()) {
            return "Give the class equals and hashCode, or make it a record";
        }
        return Iterable.class.isAssignableFrom(type)
                ? "Use List or Set"
                : "Use a record, a sealed interface of records, or JsonNode for any JSON";
    }

    private void require(boolean condition, String path, String complaint) {
        if (!condition) {
            throw new Mistake(
                    root,
                    "cannot be stored, since " + (path.isEmpty() ? "it" : "'" + path + "'") + " " + complaint
                            + ". If events are stored already, raise the version, and keep this shape for an @Upcasts method");
        }
    }
}
