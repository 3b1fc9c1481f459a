package no.hendelse.bus.testkit;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.outbox.FiredEvent;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;

/** The events and their transactions. A transaction works on the one list, and a rollback puts the old one back. */
final class MemoryOutbox {
    private final Declarations declarations;
    private final List<FiredEvent> events = new ArrayList<>();
    private boolean inTransaction;
    private @Nullable FiredEvent first;
    private @Nullable RuntimeException doom;

    MemoryOutbox(Declarations declarations) {
        this.declarations = declarations;
    }

    List<FiredEvent> events() {
        return events;
    }

    boolean inTransaction() {
        return inTransaction;
    }

    /** Joins a transaction that is under way, and marks it for rollback if the work throws. */
    void transaction(Runnable work) {
        if (inTransaction) {
            guarded(() -> {
                work.run();
                return true;
            });
            return;
        }
        List<FiredEvent> before = List.copyOf(events);
        inTransaction = true;
        try {
            work.run();
            if (doom != null) {
                throw new IllegalStateException("The transaction is rolled back: " + doom.getMessage(), doom);
            }
        } catch (RuntimeException | Error e) {
            events.clear();
            events.addAll(before);
            throw e;
        } finally {
            inTransaction = false;
            first = null;
            doom = null;
        }
    }

    void doom(RuntimeException reason) {
        if (inTransaction && doom == null) {
            doom = reason;
        }
    }

    /** Returns its id, or that of an unsettled job with the same unique key. */
    String add(DomainEvent event, Instant now, @Nullable Instant dueAt, Predicate<FiredEvent> isUnsettled) {
        if (!inTransaction) {
            throw new IllegalStateException(event.getClass().getName() + " was fired outside a transaction."
                    + " Call the use case inside bus.transaction(...), or fire from an external handler's Completion");
        }
        return guarded(() -> {
            FiredEvent stored = FiredEvent.of(declarations.catalogFor(event), event, dueAt, now, first, Tracing.NONE);
            first = requireNonNullElse(first, stored);
            Envelope envelope = stored.envelope();
            Optional<FiredEvent> holder = events.stream()
                    .filter(other ->
                            stored.uniqueKey() != null && stored.uniqueKey().equals(other.uniqueKey()))
                    .filter(other -> other.envelope().topic().equals(envelope.topic())
                            && other.envelope().environment() == envelope.environment())
                    .filter(isUnsettled)
                    .findFirst();
            if (holder.isEmpty()) {
                events.add(stored);
            }
            return holder.map(FiredEvent::envelope).orElse(envelope).id();
        });
    }

    private <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            doom(e);
            throw e;
        }
    }
}
