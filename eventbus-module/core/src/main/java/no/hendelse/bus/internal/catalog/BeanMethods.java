package no.hendelse.bus.internal.catalog;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The annotated methods of subscribers and channels. */
final class BeanMethods {
    private BeanMethods() {}

    /** Those that the class declares or inherits. An override stands for the method it overrides. */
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

    static void makeCallable(Method method) {
        if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) != 0) {
            throw new Mistake(method, "cannot be called through CDI. Remove private, static and final");
        }
        method.setAccessible(true);
    }
}
