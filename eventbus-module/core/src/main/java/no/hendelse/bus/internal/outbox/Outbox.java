package no.hendelse.bus.internal.outbox;

import jakarta.annotation.Priority;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Inject;
import jakarta.interceptor.Interceptor;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Instant;
import java.util.function.Function;
import java.util.logging.Logger;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Job;
import no.hendelse.bus.internal.catalog.Catalog;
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

    @Resource
    TransactionSynchronizationRegistry registry;

    /** Runs inside {@code fire}, so this is where the caller can be told of a problem. */
    void capture(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) DomainEvent event) {
        fire(event);
    }

    /** Stores an event in the caller's transaction, unseen by the host's own observers. */
    public void fire(DomainEvent event) {
        if (event instanceof Job job) {
            enqueue(job, null);
        } else {
            guarded(event, fired -> fired.add(catalog.topicOf(event), event, databases.current()));
        }
    }

    /** With no time the job is due at once. */
    public String enqueue(Job job, @Nullable Instant dueAt) {
        return guarded(job, fired -> fired.addJob(catalog.topicOf(job), job, dueAt, databases.current()));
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

    private String guarded(DomainEvent event, Function<FiredInTransaction, String> adder) {
        int status = registry.getTransactionStatus();
        if (status != Status.STATUS_ACTIVE) {
            throw new IllegalStateException(
                    event.getClass().getName() + " was fired "
                            + (status == Status.STATUS_NO_TRANSACTION
                                    ? "outside a transaction. Fire it from a @Transactional method, or from an external handler's Completion"
                                    : "in a transaction that has ended, timed out or is marked for rollback, so it cannot be stored"));
        }
        FiredInTransaction fired = fired();
        try {
            return adder.apply(fired);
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
        IllegalStateException refusal = asyncRefusal(event);
        LOG.severe(refusal.getMessage());
        throw refusal;
    }

    /** Refuses {@code fireAsync} on the caller's thread, and keeps its transaction from committing without the event. */
    IllegalStateException refuseAsync(DomainEvent event) {
        IllegalStateException refusal = asyncRefusal(event);
        if (registry.getTransactionStatus() == Status.STATUS_ACTIVE) {
            fired().fail(refusal);
        }
        return refusal;
    }

    private static IllegalStateException asyncRefusal(DomainEvent event) {
        return new IllegalStateException(event.getClass().getName()
                + " was not stored: fireAsync leaves the transaction. Use fire; subscribers run asynchronously anyway");
    }

    private FiredInTransaction fired() {
        FiredInTransaction fired = (FiredInTransaction) registry.getResource(FiredInTransaction.class);
        if (fired == null) {
            fired = new FiredInTransaction(commits, tracing);
            registry.registerInterposedSynchronization(fired);
            registry.putResource(FiredInTransaction.class, fired);
        }
        return fired;
    }
}
