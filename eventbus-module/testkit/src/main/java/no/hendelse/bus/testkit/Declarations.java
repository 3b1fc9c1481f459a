package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.Channel;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.catalog.Catalog;

/** A test's subscribers and channels, and the topics seen so far. With no CDI to scan, a topic is learnt when it is first fired. */
final class Declarations {
    private Map<Class<?>, Object> beans = Map.of();
    private Set<Class<?>> eventTypes = Set.of();
    private Catalog catalog = catalogOf(eventTypes, beans);

    /** A later object of a class takes the place of an earlier one. */
    void add(List<Object> added) {
        Map<Class<?>, Object> more = new HashMap<>(beans);
        added.forEach(bean -> more.put(declaringClass(bean), bean));
        read(eventTypes, more);
    }

    /** The catalog, with this event's topic in it. */
    Catalog catalogFor(DomainEvent event) {
        if (catalog.topics().stream().noneMatch(topic -> topic.type() == event.getClass())) {
            Set<Class<?>> more = new HashSet<>(eventTypes);
            more.add(event.getClass());
            read(more, beans);
        }
        return catalog;
    }

    Catalog catalog() {
        return catalog;
    }

    /** Checks the declarations as a deployment does, but allows for those that a test leaves out. */
    static Catalog catalogOf(Collection<Class<?>> eventTypes, Map<Class<?>, Object> beans) {
        return new Catalog(eventTypes, beans.keySet(), type -> requireNonNull(beans.get(type)), false);
    }

    private void read(Set<Class<?>> newEventTypes, Map<Class<?>, Object> newBeans) {
        catalog = catalogOf(newEventTypes, newBeans);
        eventTypes = newEventTypes;
        beans = newBeans;
    }

    /** A test may pass a subclass, as a mocking library's spy is. */
    private static Class<?> declaringClass(Object bean) {
        return Stream.<Class<?>>iterate(bean.getClass(), Objects::nonNull, Class::getSuperclass)
                .filter(type -> type.isAnnotationPresent(Subscriber.class)
                        || type.isAnnotationPresent(Channel.class)
                        || EventContext.class.isAssignableFrom(type))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                bean.getClass().getName()
                                        + " has no @Subscriber or @Channel, and is no EventContext. For a bean that only fires, use inject"));
    }
}
