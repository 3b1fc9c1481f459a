package no.hendelse.bus.internal.catalog;

import java.lang.reflect.RecordComponent;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** What a record's declaration says of its components. */
final class Components {
    private Components() {}

    /** Whether a stored event must have a value for it: a missing amount must never turn into 0. */
    static boolean isRequired(RecordComponent component) {
        return component.getType().isPrimitive()
                || (isNullMarked(component.getDeclaringRecord())
                        && component.getType() != Optional.class
                        && !component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    static Optional<RecordComponent> named(Class<?> type, String name) {
        return type.isRecord()
                ? Stream.of(type.getRecordComponents())
                        .filter(component -> component.getName().equals(name))
                        .findFirst()
                : Optional.empty();
    }

    private static boolean isNullMarked(Class<?> type) {
        Class<?> outer = type.getEnclosingClass();
        return type.isAnnotationPresent(NullMarked.class)
                || (outer == null ? type.getPackage().isAnnotationPresent(NullMarked.class) : isNullMarked(outer));
    }
}
