package no.hendelse.bus.testkit;

import jakarta.ejb.EJB;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Stands in for CDI where a bean fires events or has collaborators. */
final class Injection {
    private final EventBus bus;
    private final Event<DomainEvent> events;
    private final List<Object> beans = new ArrayList<>();
    private final List<Object> provided = new ArrayList<>();

    Injection(EventBus bus, Event<DomainEvent> events) {
        this.bus = bus;
        this.events = events;
    }

    void into(Object bean) {
        beans.add(bean);
        fill(bean);
    }

    void provide(List<Object> collaborators) {
        provided.addAll(collaborators);
        beans.addAll(collaborators);
        beans.forEach(this::fill);
    }

    /** Calls the beans' observers of it. */
    void observe(Discarded discarded) {
        for (Object bean : beans.stream().distinct().toList()) {
            ReflectionSupport.findMethods(bean.getClass(), Injection::observesDiscards, HierarchyTraversalMode.TOP_DOWN)
                    .forEach(observer -> ReflectionSupport.invokeMethod(observer, bean, discarded));
        }
    }

    private static boolean observesDiscards(Method method) {
        return List.of(method.getParameterTypes()).equals(List.of(Discarded.class))
                && method.getParameters()[0].isAnnotationPresent(Observes.class);
    }

    private void fill(Object bean) {
        for (Field field :
                ReflectionSupport.findFields(bean.getClass(), Injection::isInjected, HierarchyTraversalMode.TOP_DOWN)) {
            try {
                field.setAccessible(true);
                if (field.getType() == EventBus.class || firesDomainEvents(field)) {
                    field.set(bean, field.getType() == EventBus.class ? bus : events);
                } else if (!field.getType().isPrimitive() && field.get(bean) == null) {
                    field.set(bean, collaboratorFor(field));
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("Cannot set " + field, e);
            }
        }
    }

    private static boolean isInjected(Field field) {
        return field.isAnnotationPresent(Inject.class) || field.isAnnotationPresent(EJB.class);
    }

    private @Nullable Object collaboratorFor(Field field) {
        List<Object> fitting =
                provided.stream().filter(field.getType()::isInstance).toList();
        if (fitting.size() > 1) {
            throw new IllegalArgumentException(
                    fitting.size() + " provided objects fit " + field + ". Set that field yourself first");
        }
        return fitting.isEmpty() ? null : fitting.get(0);
    }

    private static boolean firesDomainEvents(Field field) {
        return field.getType() == Event.class
                && field.getGenericType() instanceof ParameterizedType generic
                && generic.getActualTypeArguments()[0] instanceof Class<?> fired
                && DomainEvent.class.isAssignableFrom(fired);
    }

    /** An {@code Event} that fires on the test bus, and refuses {@code fireAsync} as production does. */
    @SuppressWarnings("unchecked") // A proxy has no type arguments.
    static <T> Event<T> event(Consumer<Object> fire, Consumer<RuntimeException> doom) {
        return (Event<T>) Proxy.newProxyInstance(
                Injection.class.getClassLoader(),
                new Class<?>[] {Event.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "fire" -> {
                        fire.accept(arguments[0]);
                        yield proxy;
                    }
                    case "fireAsync" -> {
                        IllegalStateException refusal =
                                new IllegalStateException("fireAsync leaves the transaction. Use fire");
                        doom.accept(refusal);
                        throw refusal;
                    }
                    case "select" -> proxy;
                    default -> method.invoke(fire, arguments);
                });
    }
}
