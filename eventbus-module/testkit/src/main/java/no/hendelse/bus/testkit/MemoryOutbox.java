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
import org.jspecify.annotations.Nullable;

/** The events and their transactions. A transaction works on the one list, and a rollback puts the old one back. */
final class MemoryOutbox {
    private final Declarations declarations;
    private final List<MemoryEvent> events = new ArrayList<>();
    private boolean inTransaction;
    private Rules.@Nullable Stored first;
    private @Nullable RuntimeException doom;

    MemoryOutbox(Declarations declarations) {
        this.declarations = declarations;
    }

    List<MemoryEvent> events() {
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
        List<MemoryEvent> before = List.copyOf(events);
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
    String add(DomainEvent event, Instant now, Instant dueAt, Predicate<MemoryEvent> isUnsettled) {
        if (!inTransaction) {
            throw new IllegalStateException(event.getClass().getName() + " was fired outside a transaction."
                    + " Call the use case inside bus.transaction(...), or fire from an external handler's Completion");
        }
        return guarded(() -> {
            Rules.Stored stored = declarations.rulesFor(event).store(event, now, first);
            first = requireNonNullElse(first, stored);
            Envelope envelope = stored.envelope();
            Optional<MemoryEvent> holder = events.stream()
                    .filter(other -> stored.uniqueKey() != null
                            && stored.uniqueKey().equals(other.stored().uniqueKey()))
                    .filter(other -> other.envelope().topic().equals(envelope.topic())
                            && other.envelope().environment() == envelope.environment())
                    .filter(isUnsettled)
                    .findFirst();
            if (holder.isEmpty()) {
                events.add(new MemoryEvent(stored, dueAt));
            }
            return holder.map(MemoryEvent::envelope).orElse(envelope).id();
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
