package no.hendelse.bus.internal.outbox;

import jakarta.annotation.Priority;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Instant;
import java.util.logging.Logger;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.server.Rejoin;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;

/** Observes every {@link DomainEvent}, and writes it to the outbox in the transaction that fired it. */
@ApplicationScoped
public class Outbox {
    private static final Logger LOG = Logger.getLogger(Outbox.class.getName());

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    @Inject
    Commits commits;

    @Inject
    Tracing tracing;

    @Inject
    Instance<Rejoin> rejoin;

    @Resource
    TransactionSynchronizationRegistry registry;

    /** Runs inside {@code fire}, so this is where the caller can be told of a problem. */
    void capture(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) DomainEvent event) {
        add(event, null);
    }

    public boolean cancel(String jobId) {
        Database database = databases.current();
        return database.inTransaction(() -> new JobTable(database).cancel(jobId));
    }

    /** How many events the current transaction has fired. */
    int capturedSoFar() {
        return registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION
                        && registry.getResource(FiredInTransaction.class) instanceof FiredInTransaction fired
                ? fired.count()
                : 0;
    }

    /** Stores an event without calling the host's observers, and returns its id. Only a job may have a due time. */
    public String add(DomainEvent event, @Nullable Instant dueAt) {
        int status = registry.getTransactionStatus();
        if (status != Status.STATUS_ACTIVE) {
            String where = status == Status.STATUS_NO_TRANSACTION
                    ? "outside a transaction. Fire it from a @Transactional method, or from an external handler's Completion"
                    : "in a transaction that has ended, timed out or is marked for rollback, so it cannot be stored";
            throw new IllegalStateException(event.getClass().getName() + " was fired " + where);
        }
        FiredInTransaction fired = fired();
        try {
            return fired.add(catalog, event, dueAt, databases.current());
        } catch (RuntimeException | Error e) {
            fired.fail(e);
            throw e;
        }
    }

    void store(
            @Observes(during = TransactionPhase.BEFORE_COMPLETION) @Priority(Interceptor.Priority.PLATFORM_BEFORE)
                    DomainEvent event) {
        fired().store();
    }

    /** Reached only through {@code BeanManager.getEvent()} or an {@code Event<Object>}, which {@link CheckedFire} does not wrap. */
    void tooLate(@ObservesAsync DomainEvent event) {
        IllegalStateException refusal = refuseAsync(event);
        LOG.severe(refusal.getMessage());
        throw refusal;
    }

    /** Refuses {@code fireAsync} on the caller's thread, and keeps its transaction from committing without the event. */
    IllegalStateException refuseAsync(DomainEvent event) {
        IllegalStateException refusal = new IllegalStateException(
                event.getClass().getName()
                        + " was not stored: fireAsync leaves the transaction. Use fire; subscribers run asynchronously anyway");
        if (registry.getTransactionStatus() == Status.STATUS_ACTIVE) {
            fired().fail(refusal);
        }
        return refusal;
    }

    private FiredInTransaction fired() {
        FiredInTransaction fired = (FiredInTransaction) registry.getResource(FiredInTransaction.class);
        if (fired == null) {
            fired = new FiredInTransaction(commits, tracing, work -> Rejoin.ifNeeded(rejoin, work));
            registry.registerInterposedSynchronization(fired);
            registry.putResource(FiredInTransaction.class, fired);
        }
        return fired;
    }
}
