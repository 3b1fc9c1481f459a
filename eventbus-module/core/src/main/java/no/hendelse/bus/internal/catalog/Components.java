package no.hendelse.bus.internal.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Optional;
import no.hendelse.bus.support.Json;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/** What a record's declaration says of its components. */
public final class Components {
    private Components() {}

    /** Whether a stored event must have a value for the component. A missing amount must never turn into 0. */
    public static boolean isRequired(RecordComponent component) {
        return component.getType().isPrimitive()
                || (isNullMarked(component.getDeclaringRecord()) && !isOptional(component));
    }

    /** The component's type, with the type variables of its record filled in. */
    public static JavaType type(RecordComponent component, JavaType owner) {
        return Json.MAPPER.getTypeFactory().resolveMemberType(component.getGenericType(), owner.getBindings());
    }

    /** The component's name in the JSON. */
    public static String jsonName(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
    }

    static @Nullable Object value(RecordComponent component, Object record) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        try {
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot read " + accessor, e);
        }
    }

    /** Whether the component is an {@code Optional} or {@code @Nullable}. */
    static boolean isOptional(RecordComponent component) {
        return component.getType() == Optional.class
                || component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static boolean isNullMarked(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        if (type.isAnnotationPresent(NullUnmarked.class)) {
            return false;
        }
        return type.isAnnotationPresent(NullMarked.class)
                || (outer == null ? type.getPackage().isAnnotationPresent(NullMarked.class) : isNullMarked(outer));
    }
}
