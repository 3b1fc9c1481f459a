package no.hendelse.bus.internal.outbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;

/**
 * The events of one transaction, and the guard that it commits with all of them or not at all. The container swallows
 * what a {@code BEFORE_COMPLETION} observer throws, and skips that observer for an event fired from JPA's last flush.
 * It does roll back when a synchronization throws, and tells the caller why.
 */
final class FiredInTransaction implements Synchronization {
    private final Commits commits;
    private final Tracing tracing;
    private final Executor inTransaction;
    private final List<FiredEvent> unstored = new ArrayList<>();
    private @Nullable FiredEvent first;
    private @Nullable Database database;
    private @Nullable Throwable failure;
    private boolean checked;
    private int count;

    FiredInTransaction(Commits commits, Tracing tracing, Executor inTransaction) {
        this.inTransaction = inTransaction;
        this.tracing = tracing;
        this.commits = commits;
    }

    /** Returns the event's id. */
    String add(Catalog catalog, DomainEvent event, @Nullable Instant dueAt, Database target) {
        if (database == null) {
            commits.awaitHandlersAfterCommit(target.environment());
        } else if (database.environment() != target.environment()) {
            throw new IllegalStateException("One transaction cannot fire events in both live and sandbox");
        }
        database = target;
        FiredEvent fired = FiredEvent.of(catalog, event, dueAt, Instant.now(), first, tracing);
        first = requireNonNullElse(first, fired);
        count++;
        if (fired.isJob()) {
            // A job is stored at once, since its id depends on whether its unique key is free.
            store();
            AtomicReference<String> standing = new AtomicReference<>();
            inTransaction.execute(() -> standing.set(new JobTable(target).insert(fired)));
            return requireNonNull(standing.get());
        }
        unstored.add(fired);
        if (checked) {
            beforeCompletion();
        }
        return fired.envelope().id();
    }

    int count() {
        return count;
    }

    void fail(Throwable cause) {
        failure = requireNonNullElse(failure, cause);
    }

    /** Inserts all that has been fired so far, in one round trip. */
    void store() {
        if (failure != null || database == null || unstored.isEmpty()) {
            return;
        }
        try {
            inTransaction.execute(() -> FiredEvent.insert(requireNonNull(database), unstored));
            unstored.clear();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    @Override
    public void beforeCompletion() {
        checked = true;
        store();
        if (failure != null) {
            throw new IllegalStateException(
                    "The transaction is rolled back, because an event that it fired could not be stored: "
                            + failure.getMessage(),
                    failure);
        }
        inTransaction.execute(requireNonNull(database)::requireAlive);
    }

    @Override
    public void afterCompletion(int status) {
        if (status == Status.STATUS_COMMITTED && database != null) {
            commits.stored(database.environment());
        }
    }
}
