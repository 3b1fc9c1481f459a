package no.hendelse.bus.internal.catalog;

import jakarta.ejb.MessageDriven;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.WithAnnotations;
import jakarta.inject.Singleton;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Channel;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Maps;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.CurrentEnvironment;
import no.hendelse.bus.support.DataSources;

/** Finds topics and subscribers while CDI starts, and fails the deployment on a mistake. */
public class Discovery implements Extension {
    private final Set<Class<?>> eventTypes = ConcurrentHashMap.newKeySet();
    private final Set<Class<?>> beanTypes = ConcurrentHashMap.newKeySet();

    private final SkippedSubscribers skipped = new SkippedSubscribers();

    /** The beans, kept as CDI makes them, since on Payara an extension's bean manager does not see the WAR's own classes. */
    private final Map<Class<?>, Bean<?>> made = new ConcurrentHashMap<>();

    /** For an add-on's extension, whose topics exist only under some settings and are therefore not scanned. */
    public void include(Class<? extends DomainEvent> eventType) {
        eventTypes.add(eventType);
    }

    void any(@Observes ProcessAnnotatedType<?> found) {
        skipped.lookBeside(found.getAnnotatedType().getJavaClass());
    }

    void topic(@Observes @WithAnnotations(EventTopic.class) ProcessAnnotatedType<?> found) {
        eventTypes.add(found.getAnnotatedType().getJavaClass());
        found.veto();
    }

    void bean(
            @Observes @WithAnnotations({Subscriber.class, Handles.class, Channel.class, Maps.class})
                    ProcessAnnotatedType<?> found) {
        Class<?> type = found.getAnnotatedType().getJavaClass();
        if (type.isAnnotationPresent(Subscriber.class) || !Modifier.isAbstract(type.getModifiers())) {
            beanTypes.add(type);
        }
        if (type.isAnnotationPresent(Stateless.class) || type.isAnnotationPresent(MessageDriven.class)) {
            // These beans may have no other scope, and would otherwise get the default of @Subscriber or @Channel.
            found.configureAnnotatedType().add(Dependent.Literal.INSTANCE);
        }
    }

    void context(@Observes ProcessAnnotatedType<? extends EventContext<?>> found) {
        if (!Modifier.isAbstract(found.getAnnotatedType().getJavaClass().getModifiers())) {
            beanTypes.add(found.getAnnotatedType().getJavaClass());
        }
    }

    /** CDI does not scan a record that lacks {@code @EventTopic}. Its injected {@code Event} still reveals it, so the mistake is reported. */
    void producer(@Observes ProcessInjectionPoint<?, ?> found) {
        if (found.getInjectionPoint().getType() instanceof ParameterizedType injected
                && injected.getRawType() == Event.class
                && injected.getActualTypeArguments()[0] instanceof Class<?> fired
                && Catalog.looksLikeEvent(fired)) {
            eventTypes.add(fired);
        }
    }

    void made(@Observes ProcessManagedBean<?> found) {
        if (beanTypes.contains(found.getBean().getBeanClass())) {
            made.put(found.getBean().getBeanClass(), found.getBean());
        }
    }

    void addCatalog(@Observes AfterBeanDiscovery discovery, BeanManager beans) {
        CurrentEnvironment.configure(DataSources.environments());
        Map<Class<?>, Object> instances = new ConcurrentHashMap<>();
        try {
            skipped.refuseAny();
            Catalog catalog = new Catalog(
                    eventTypes, beanTypes, type -> instances.computeIfAbsent(type, key -> reference(beans, key)), true);
            Overrides.warnOfUnknown(catalog.subscriberNames());
            discovery
                    .addBean()
                    .beanClass(Catalog.class)
                    .types(Catalog.class)
                    .scope(Singleton.class)
                    .createWith(context -> catalog);
        } catch (Mistake | IllegalStateException mistake) {
            discovery.addDefinitionError(mistake);
        }
    }

    private Object reference(BeanManager beans, Class<?> type) {
        Bean<?> bean = Optional.ofNullable(made.get(type))
                .orElseThrow(() -> new Mistake(type, "is not a CDI bean. Give it a constructor that CDI can call"));
        return beans.getReference(bean, type, beans.createCreationalContext(bean));
    }
}
