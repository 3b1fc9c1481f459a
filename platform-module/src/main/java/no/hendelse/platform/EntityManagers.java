package no.hendelse.platform;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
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
                    try {
                        return method.invoke(Environment.current() == Environment.LIVE ? live : sandbox, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNullElse(e.getCause(), e);
                    }
                });
    }
}
