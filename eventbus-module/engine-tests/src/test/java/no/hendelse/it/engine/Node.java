package no.hendelse.it.engine;

import static java.util.Objects.requireNonNull;

import com.arjuna.ats.jta.common.jtaPropertyManager;
import io.agroal.api.AgroalDataSource;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.UserTransaction;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.bus.internal.runtime.Bus;
import no.hendelse.bus.internal.runtime.RelayTimer;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.bus.fixture.Script;
import no.hendelse.it.bus.fixture.Tables;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import org.jboss.weld.injection.spi.ResourceInjectionServices;
import org.jboss.weld.injection.spi.ResourceReferenceFactory;
import org.jboss.weld.injection.spi.helpers.SimpleResourceReference;
import org.jboss.weld.transaction.spi.TransactionServices;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * One deployment of the bus with some beans, in a CDI container of its own. Its timer never runs. So whatever happens before
 * a test calls {@link #tick} was brought about by a wake-up.
 */
public final class Node implements AutoCloseable {
    private final Mode mode;
    private final WeldContainer container;
    private boolean started;
    private Map<String, AgroalDataSource> ownPools = Map.of();

    /** Each class comes with those that are declared in it. */
    public Node(Mode mode, Class<?>... classes) {
        requireNonNull(Stack.SERVICES);
        this.mode = mode;
        container = new Weld(UUID.randomUUID().toString())
                .skipShutdownHook()
                .addServices(new Server())
                .addBeanClasses(Stream.concat(
                                Stream.of(Producer.class, Script.class, Tables.class, RelayTimer.class),
                                Stream.of(classes))
                        .flatMap(type -> Stream.concat(Stream.of(type), Stream.of(type.getDeclaredClasses())))
                        .toArray(Class<?>[]::new))
                .initialize();
    }

    public Node start() {
        System.setProperty("hendelse.broker.url", mode == Mode.ARTEMIS ? Stack.SETTINGS.require("BROKER_URL") : "none");
        get(Bus.class).start(Thread::new);
        started = true;
        return this;
    }

    /** Starts it on connection pools of its own, which {@link #kill} needs. */
    public Node startOnOwnPools() {
        ownPools = Map.of("LIVE", Stack.pool("LIVE"), "SANDBOX", Stack.pool("SANDBOX"));
        Stack.BOUND.set(ownPools);
        try {
            return start();
        } finally {
            Stack.BOUND.remove();
        }
    }

    /** Ends the node as the database would see a crash: every connection closes, and the node records nothing more. */
    public void kill() {
        ownPools.values().forEach(AgroalDataSource::close);
        ownPools = Map.of();
        close();
    }

    /** What a server's pool does when one of its connections has broken. */
    public void dropIdleConnections() {
        ownPools.values().forEach(pool -> pool.flush(AgroalDataSource.FlushMode.GRACEFUL));
    }

    public void tick() {
        get(Bus.class).tick();
    }

    public void fire(DomainEvent... events) {
        Environment.SANDBOX.run(() -> get(Producer.class).fire(events));
    }

    public <T> T get(Class<T> type) {
        return container.select(type).get();
    }

    void inject(Object test) throws IllegalAccessException {
        for (Field field : AnnotationSupport.findAnnotatedFields(test.getClass(), Inject.class)) {
            ReflectionSupport.makeAccessible(field).set(test, get(field.getType()));
        }
    }

    @Override
    public void close() {
        if (container.isRunning()) {
            if (started) {
                get(Bus.class).stop();
            }
            container.close();
            ownPools.values().forEach(AgroalDataSource::close);
        }
    }

    /** The bus asks for one resource, which is the registry. */
    private static final class Server implements TransactionServices, ResourceInjectionServices {
        @Override
        public void registerSynchronization(Synchronization observer) {
            AttemptFailed.unchecked(() -> {
                Stack.TRANSACTIONS.getTransaction().registerSynchronization(observer);
                return true;
            });
        }

        @Override
        public boolean isTransactionActive() {
            return Stack.REGISTRY.getTransactionStatus() != Status.STATUS_NO_TRANSACTION;
        }

        @Override
        public UserTransaction getUserTransaction() {
            return jtaPropertyManager.getJTAEnvironmentBean().getUserTransaction();
        }

        @Override
        public ResourceReferenceFactory<Object> registerResourceInjectionPoint(InjectionPoint point) {
            return () -> new SimpleResourceReference<>(Stack.REGISTRY);
        }

        @Override
        public ResourceReferenceFactory<Object> registerResourceInjectionPoint(String jndiName, String mappedName) {
            return () -> new SimpleResourceReference<>(Stack.REGISTRY);
        }

        @Override
        public void cleanup() {}
    }
}
