package no.hendelse.bus.internal.server;

import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.enterprise.inject.Instance;
import java.util.Optional;

/**
 * Runs SQL in a transaction that is committing. Once a servlet's {@code @Transactional} method has returned, Payara hands
 * out connections that are outside the transaction, so an event would commit alone. Inside a call to an enterprise bean, connections join the transaction again.
 */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.MANDATORY)
public class Rejoin {
    /** Only Payara and GlassFish set this property. */
    private static final boolean NEEDED = System.getProperty("com.sun.aas.instanceRoot") != null;

    /** Runs the work through the bean on Payara and GlassFish, and directly on other servers. */
    public static void ifNeeded(Instance<Rejoin> bean, Runnable work) {
        if (NEEDED) {
            bean.get().attempt(work).ifPresent(failure -> {
                throw failure;
            });
        } else {
            work.run();
        }
    }

    /** Returns what the work throws, which the container would otherwise log and wrap. */
    public Optional<RuntimeException> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (RuntimeException e) {
            return Optional.of(e);
        }
    }
}
