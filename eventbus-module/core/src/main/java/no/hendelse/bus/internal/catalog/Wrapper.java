package no.hendelse.bus.internal.catalog;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A host's class or record that holds one value, such as a {@code TrackingId} around a text. */
record Wrapper(Class<?> owner, Field field) {
    private static final ClassValue<Optional<Wrapper>> KNOWN = new ClassValue<>() {
        @Override
        protected Optional<Wrapper> computeValue(Class<?> type) {
            boolean isHosts = !type.getName().startsWith("java.")
                    && !Modifier.isAbstract(type.getModifiers())
                    && !Enum.class.isAssignableFrom(type);
            List<Field> fields = isHosts ? PlainClasses.fieldsOf(type) : List.of();
            return fields.size() == 1 && fields.get(0).trySetAccessible()
                    ? Optional.of(new Wrapper(type, fields.get(0)))
                    : Optional.empty();
        }
    };

    private static final ClassValue<Optional<Wrapper>> BARE = new ClassValue<>() {
        @Override
        protected Optional<Wrapper> computeValue(Class<?> type) {
            return of(type).filter(wrapper -> wrapper.isPlain() && PlainClasses.losesItsState(type));
        }
    };

    static Optional<Wrapper> of(Class<?> type) {
        return KNOWN.get(type);
    }

    /**
     * Present if the class is stored as its value alone, such as {@code "ABC123"}. A class that Jackson can read back unaided is
     * stored as Jackson writes it, since that is what its stored events have.
     */
    static Optional<Wrapper> bare(Class<?> type) {
        return BARE.get(type);
    }

    Class<?> type() {
        return field.getType();
    }

    /** Whether it is a class with no Jackson annotation, around one JSON value, with a constructor that takes just that value. */
    boolean isPlain() {
        return !owner.isRecord()
                && (Scalar.ofJdk(type()).isPresent() || type().isEnum())
                && Stream.of(owner.getDeclaredConstructors())
                        .anyMatch(made -> List.of(made.getParameterTypes()).equals(List.of(type())))
                && !PlainClasses.hasJacksonAnnotations(owner);
    }

    Object around(@Nullable Object value) throws ReflectiveOperationException {
        Constructor<?> constructor = owner.getDeclaredConstructor(type());
        constructor.setAccessible(true);
        return constructor.newInstance(value);
    }

    @Nullable
    Object valueIn(Object wrapper) {
        try {
            return field.get(wrapper);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("Cannot read " + field, e);
        }
    }
}
