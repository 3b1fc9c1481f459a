package no.hendelse.bus.internal.catalog;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Upcasts;

/** The record for each version of a topic, and the upcasters that turn older versions into the current record. */
final class Versions {
    private final Class<? extends DomainEvent> current;
    private final int version;
    private final Map<Integer, Method> upcasters = new HashMap<>();

    Versions(Class<? extends DomainEvent> current, int version) {
        this.current = current;
        this.version = version;
        if (version < 1) {
            throw new Mistake(current, "has version " + version + ". Versions start at 1");
        }
        BeanMethods.of(current, Upcasts.class).forEach(this::add);
        for (int old = 1; old < version; old++) {
            if (!upcasters.containsKey(old)) {
                throw new Mistake(
                        current,
                        "is version " + version + " and cannot read stored events of version " + old
                                + ". Add a static @Upcasts(from = " + old + ") method that takes the old shape");
            }
        }
    }

    private void add(Method upcaster) {
        int from = upcaster.getAnnotation(Upcasts.class).from();
        if (!Modifier.isStatic(upcaster.getModifiers())
                || upcaster.getReturnType() != current
                || upcaster.getParameterCount() != 1
                || !upcaster.getParameterTypes()[0].isRecord()) {
            throw new Mistake(
                    upcaster,
                    "must be static, take a record with the old shape, and return " + current.getSimpleName());
        }
        if (from < 1 || from >= version || upcasters.put(from, upcaster) != null) {
            throw new Mistake(
                    upcaster,
                    "upcasts from version " + from + ", and the topic is at version " + version
                            + ". Have one upcaster for each earlier version");
        }
        upcaster.setAccessible(true);
    }

    /** Empty for a version that this build does not know. */
    Optional<Class<?>> shape(int stored) {
        return stored == version
                ? Optional.of(current)
                : Optional.ofNullable(upcasters.get(stored)).map(upcaster -> upcaster.getParameterTypes()[0]);
    }

    DomainEvent upToDate(Object event, int stored) {
        Method upcaster = upcasters.get(stored);
        try {
            return current.cast(
                    upcaster == null
                            ? event
                            : requireNonNull(upcaster.invoke(null, event), "The upcaster returned null"));
        } catch (ReflectiveOperationException e) {
            throw new PermanentFailure("Upcasting from version " + stored + " failed in " + current.getName(), e);
        }
    }
}
