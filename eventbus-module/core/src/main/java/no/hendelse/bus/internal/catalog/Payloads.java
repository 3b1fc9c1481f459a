package no.hendelse.bus.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.NamedType;

/** Events to and from their stored JSON. Unknown fields are skipped, so that a newer build may add some. */
public final class Payloads {
    private static final JsonMapper MAPPER = Json.MAPPER
            .rebuild()
            .annotationIntrospector(new Declarations())
            .addModule(WrapperJson.module())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(
                    DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE,
                    DateTimeFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE)
            .enable(DateTimeFeature.WRITE_DATES_WITH_ZONE_ID)
            .build();

    private static final JsonMapper WITH_NULLS = MAPPER.rebuild()
            .annotationIntrospector(new Declarations() {
                private static final long serialVersionUID = 1L;

                @Override
                public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated member) {
                    return JsonInclude.Value.empty();
                }
            })
            .build();

    private Payloads() {}

    /**
     * Refuses a value that no handler could read back as it is, while the producer's transaction can still roll back.
     *
     * @param what the subject of the refusal, such as {@code An event on order.placed}
     */
    static String write(Object value, int maxBytes, String what) {
        try {
            byte[] json = MAPPER.writeValueAsBytes(value);
            if (json.length > maxBytes) {
                throw new IllegalArgumentException(
                        what + " is " + json.length + " bytes of JSON, and the limit is " + maxBytes);
            }
            String text = new String(json, UTF_8);
            Difference.between("", value, read(text, value.getClass())).ifPresent(path -> {
                throw new IllegalArgumentException(
                        what + " cannot be stored, since '" + path
                                + "' comes back from JSON as another value. If its type is a class of yours, make that a record, or give each field a @JsonProperty");
            });
            return text;
        } catch (JacksonException e) {
            throw new IllegalArgumentException(what + " cannot be stored as JSON and read back: " + explain(e), e);
        }
    }

    /** For a value that is only sent out, and that the bus never reads back. */
    public static String writeUnchecked(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** The payload as its record holds it, with every field, whatever {@code @JsonInclude} says. */
    static JsonNode reread(String payload, Class<?> record) {
        return WITH_NULLS.valueToTree(read(payload, record));
    }

    static <T> T read(String payload, Class<T> type) {
        return MAPPER.readValue(payload, type);
    }

    static boolean fits(JsonNode json, JavaType type) {
        try {
            MAPPER.treeToValue(json, type);
            return true;
        } catch (JacksonException e) {
            return false;
        }
    }

    static String explain(JacksonException failure) {
        String path = failure.getPath().stream()
                .map(step -> requireNonNullElse(step.getPropertyName(), String.valueOf(step.getIndex())))
                .collect(Collectors.joining("."));
        // When a record's constructor throws, use its message alone. Jackson would put the class name first.
        String why = failure instanceof ValueInstantiationException && failure.getCause() != null
                ? requireNonNullElse(failure.getCause().getMessage(), failure.getOriginalMessage())
                : failure.getOriginalMessage();
        return (path.isEmpty() ? "" : "field '" + path + "': ") + why;
    }

    /** Holds the default {@link JsonTypeInfo}, for a sealed interface that declares none. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    private interface Named {}

    /** Tells Jackson what Java declares: which components are required, and which variants a sealed interface has. */
    private static class Declarations extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            return isRequired(member) ? Boolean.TRUE : super.hasRequiredMarker(config, member);
        }

        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            return isRequired(member)
                    ? JsonSetter.Value.forValueNulls(Nulls.FAIL)
                    : super.findSetterInfo(config, member);
        }

        @Override
        public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated type) {
            return variants(type)
                    .map(variants -> JsonTypeInfo.Value.from(Named.class.getAnnotation(JsonTypeInfo.class)))
                    .orElseGet(() -> super.findPolymorphicTypeInfo(config, type));
        }

        @Override
        public @Nullable List<NamedType> findSubtypes(MapperConfig<?> config, Annotated type) {
            return variants(type)
                    .map(variants -> variants.byName().entrySet().stream()
                            .map(one -> new NamedType(one.getValue(), one.getKey()))
                            .toList())
                    .orElseGet(() -> super.findSubtypes(config, type));
        }

        private static Optional<Variants> variants(Annotated type) {
            return type instanceof AnnotatedClass
                            && !type.hasAnnotation(JsonTypeInfo.class)
                            && !type.hasAnnotation(JsonDeserialize.class)
                    ? Variants.of(type.getRawType())
                    : Optional.empty();
        }

        private static boolean isRequired(Annotated member) {
            if (!(member instanceof AnnotatedParameter parameter)
                    || !parameter.getDeclaringClass().isRecord()) {
                return false;
            }
            RecordComponent[] components = parameter.getDeclaringClass().getRecordComponents();
            return components.length == parameter.getOwner().getParameterCount()
                    && Components.isRequired(components[parameter.getIndex()]);
        }
    }
}
