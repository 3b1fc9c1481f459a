package no.hendelse.bus.internal.delivery;

import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedField;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InjectionTarget;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessProducer;
import jakarta.enterprise.inject.spi.Producer;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceContextType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;

/**
 * Learns of the host's entity managers as they are injected. A batch flushes and clears them between deliveries, so
 * that a handler sees no entity from the one before, and an event from a JPA callback has the right cause.
 */
public class PersistenceContexts implements Extension {
    private final Map<Field, Flush> flushes = new ConcurrentHashMap<>();

    private interface Flush {
        void run(boolean thenClear);
    }

    /** Before the commit, since the server would log a flush that fails in there, unmasked. */
    void flush() {
        flushes.values().forEach(flush -> flush.run(false));
    }

    void flushAndClear() {
        flushes.values().forEach(flush -> flush.run(true));
    }

    <T> void injected(@Observes ProcessInjectionTarget<T> found) {
        List<Field> fields = found.getAnnotatedType().getFields().stream()
                .filter(PersistenceContexts::isEntityManager)
                .map(AnnotatedField::getJavaMember)
                .toList();
        if (!fields.isEmpty()) {
            fields.forEach(field -> field.setAccessible(true));
            found.setInjectionTarget(watched(found.getInjectionTarget(), fields));
        }
    }

    /** CDI has no forwarding injection target, and only one of its six methods matters here. */
    @SuppressWarnings("unchecked") // A proxy has no type arguments.
    private <T> InjectionTarget<T> watched(InjectionTarget<T> original, List<Field> fields) {
        InvocationHandler forward = (proxy, method, arguments) -> {
            try {
                Object result = method.invoke(original, arguments);
                for (Field field : method.getName().equals("inject") ? fields : List.<Field>of()) {
                    Optional.ofNullable(field.get(arguments[0])).ifPresent(entities -> remember(field, entities));
                }
                return result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return (InjectionTarget<T>)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {InjectionTarget.class}, forward);
    }

    <T, X> void produced(@Observes ProcessProducer<T, X> found) {
        if (found.getAnnotatedMember().getJavaMember() instanceof Field field
                && isEntityManager(found.getAnnotatedMember())) {
            Producer<X> original = found.getProducer();
            found.configureProducer()
                    .produceWith((CreationalContext<X> context) -> remember(field, original.produce(context)));
        }
    }

    /** By name, since the server may have no JPA. */
    private static boolean isEntityManager(Annotated member) {
        return member.getAnnotations().stream()
                .anyMatch(mark -> mark.annotationType().getName().equals("jakarta.persistence.PersistenceContext"));
    }

    private <X> X remember(Field field, X entities) {
        flushes.computeIfAbsent(field, key -> Jpa.flush(field, entities));
        return entities;
    }

    private static final class Jpa {
        static Flush flush(Field field, Object injected) {
            EntityManager entities = (EntityManager) injected;
            PersistenceContext declared = field.getAnnotation(PersistenceContext.class);
            boolean perTransaction = declared.type() == PersistenceContextType.TRANSACTION;
            // Asking makes the server open it, and live must not wait for a sandbox database that is away.
            Optional<Environment> only = Environment.parse(declared.unitName());
            return thenClear -> {
                if (perTransaction
                        && only.map(Environment.current()::equals).orElse(true)
                        && entities.isJoinedToTransaction()) {
                    entities.flush();
                    if (thenClear) {
                        entities.clear();
                    }
                }
            };
        }
    }
}
