package no.hendelse.bus.testkit;

import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventBus;

/** Stands in for CDI where a bean fires events. */
final class Injection {
    private Injection() {}

    static void into(Object bean, EventBus bus, Event<DomainEvent> events) {
        for (Class<?> type = bean.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.isAnnotationPresent(Inject.class)
                        && (field.getType() == EventBus.class || firesDomainEvents(field))) {
                    field.setAccessible(true);
                    try {
                        field.set(bean, field.getType() == EventBus.class ? bus : events);
                    } catch (IllegalAccessException e) {
                        throw new IllegalStateException("Cannot set " + field, e);
                    }
                }
            }
        }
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
