package no.hendelse.bus.internal.catalog;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Received;
import no.hendelse.bus.support.Json;
import tools.jackson.databind.JavaType;

/** The annotated methods of subscribers and channels. */
final class BeanMethods {
    private BeanMethods() {}

    /** The methods with the annotation that the class declares or inherits. An override stands for the method it overrides. */
    static List<Method> of(Class<?> type, Class<? extends Annotation> mark) {
        Map<String, Method> methods = new TreeMap<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(mark) && !method.isBridge()) {
                    methods.putIfAbsent(method.getName() + Arrays.toString(method.getParameterTypes()), method);
                }
            }
        }
        return List.copyOf(methods.values());
    }

    static boolean takesList(Method method) {
        return method.isAnnotationPresent(Handles.class)
                && method.getParameterCount() > 0
                && method.getParameterTypes()[0] == List.class;
    }

    /** The type of the first parameter, or the {@code T} of a {@code List<Received<T>>}. Returns {@code void} if there is no such type. */
    static Class<?> eventTypeOf(Method method) {
        if (!takesList(method)) {
            return method.getParameterCount() == 0 ? void.class : method.getParameterTypes()[0];
        }
        JavaType item =
                Json.MAPPER.constructType(method.getGenericParameterTypes()[0]).containedTypeOrUnknown(0);
        return item.hasRawClass(Received.class) ? item.containedTypeOrUnknown(0).getRawClass() : void.class;
    }

    static void makeCallable(Method method) {
        if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
            throw new Mistake(method, "cannot be called through CDI. Remove private, static and final");
        }
        method.setAccessible(true);
    }
}
