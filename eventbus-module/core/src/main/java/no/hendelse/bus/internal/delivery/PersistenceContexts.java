package no.hendelse.bus.internal.delivery;

import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedField;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.InjectionTarget;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessProducer;
import jakarta.enterprise.inject.spi.Producer;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceContextType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.errors.AttemptFailed;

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
            found.setInjectionTarget(new Watched<>(found.getInjectionTarget(), fields));
        }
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

    private final class Watched<T> implements InjectionTarget<T> {
        private final InjectionTarget<T> original;
        private final List<Field> fields;

        Watched(InjectionTarget<T> original, List<Field> fields) {
            this.original = original;
            this.fields = fields;
            fields.forEach(field -> field.setAccessible(true));
        }

        @Override
        public void inject(T instance, CreationalContext<T> context) {
            original.inject(instance, context);
            for (Field field : fields) {
                Optional.ofNullable(AttemptFailed.unchecked(() -> field.get(instance)))
                        .ifPresent(entities -> remember(field, entities));
            }
        }

        @Override
        public void postConstruct(T instance) {
            original.postConstruct(instance);
        }

        @Override
        public void preDestroy(T instance) {
            original.preDestroy(instance);
        }

        @Override
        public T produce(CreationalContext<T> context) {
            return original.produce(context);
        }

        @Override
        public void dispose(T instance) {
            original.dispose(instance);
        }

        @Override
        public Set<InjectionPoint> getInjectionPoints() {
            return original.getInjectionPoints();
        }
    }
}
