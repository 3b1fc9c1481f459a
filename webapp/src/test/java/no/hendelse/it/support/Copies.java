package no.hendelse.it.support;

import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Copies entities that are kept in memory, as a backup does. */
public final class Copies {

    private final IdentityHashMap<Object, Object> made = new IdentityHashMap<>();

    private Copies() {}

    /** Lists, sets, maps and entities are copied, and all else is taken to be immutable. */
    @SuppressWarnings("unchecked") // A copy has its original's type.
    public static <T> T of(T original) {
        return (T) new Copies().copy(original);
    }

    private Object copy(Object original) {
        if (original instanceof List<?> list) {
            return new ArrayList<>(list.stream().map(this::copy).toList());
        }
        if (original instanceof Set<?> set) {
            return new HashSet<>(set);
        }
        if (original instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(key, copy(value)));
            return copy;
        }
        if (original == null
                || !(original.getClass().isAnnotationPresent(Entity.class)
                        || original.getClass().isAnnotationPresent(Embeddable.class))) {
            return original;
        }
        return made.containsKey(original) ? made.get(original) : copyEntity(original);
    }

    private Object copyEntity(Object original) {
        Object copy = ReflectionSupport.newInstance(original.getClass());
        made.put(original, copy);
        for (Field field : ReflectionSupport.findFields(
                original.getClass(), one -> !Modifier.isStatic(one.getModifiers()), HierarchyTraversalMode.TOP_DOWN)) {
            try {
                ReflectionSupport.makeAccessible(field).set(copy, copy(field.get(original)));
            } catch (IllegalAccessException e) {
                throw new LinkageError(field.toString(), e);
            }
        }
        return copy;
    }
}
