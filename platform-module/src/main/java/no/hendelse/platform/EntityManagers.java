package no.hendelse.platform;

import static java.util.Objects.requireNonNullElse;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import no.hendelse.bus.Environment;

/** Lets a module inject one {@link EntityManager} that follows the thread's environment from call to call. */
@ApplicationScoped
public class EntityManagers {
    @PersistenceContext(unitName = "live")
    EntityManager live;

    @PersistenceContext(unitName = "sandbox")
    EntityManager sandbox;

    @Resource
    TransactionSynchronizationRegistry registry;

    @Produces
    @ApplicationScoped
    EntityManager ofCurrentEnvironment() {
        return (EntityManager) Proxy.newProxyInstance(
                EntityManagers.class.getClassLoader(),
                new Class<?>[] {EntityManager.class},
                (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(this, arguments);
                    }
                    EntityManager current = Environment.current() == Environment.LIVE ? live : sandbox;
                    if (registry.getTransactionStatus() == Status.STATUS_ACTIVE) {
                        // For FlushFirst, which must not open one that nobody has used.
                        registry.putResource(EntityManager.class, current);
                    }
                    try {
                        return method.invoke(current, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNullElse(e.getCause(), e);
                    }
                });
    }
}
