package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.RecordComponent;
import java.util.stream.Collectors;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.support.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Events to and from their stored JSON. Unknown fields are skipped, so that a newer build may add some. */
final class Payloads {
    private static final JsonMapper MAPPER = Json.MAPPER
            .rebuild()
            .annotationIntrospector(new RequiredComponents())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Payloads() {}

    static byte[] write(DomainEvent event) {
        return MAPPER.writeValueAsBytes(event);
    }

    static <T> T read(String payload, Class<T> type) {
        return MAPPER.readValue(payload, type);
    }

    static String explain(JacksonException failure) {
        String path = failure.getPath().stream()
                .map(step -> requireNonNullElse(step.getPropertyName(), String.valueOf(step.getIndex())))
                .collect(Collectors.joining("."));
        // Jackson would put the record's class before its constructor's own words.
        String why = failure instanceof ValueInstantiationException && failure.getCause() != null
                ? requireNonNullElse(failure.getCause().getMessage(), failure.getOriginalMessage())
                : failure.getOriginalMessage();
        return (path.isEmpty() ? "" : "field '" + path + "': ") + why;
    }

    private static final class RequiredComponents extends JacksonAnnotationIntrospector {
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
