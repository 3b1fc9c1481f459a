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
import no.hendelse.bus.Environment;
import no.hendelse.bus.Job;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.outbox.FiredEvent;
import no.hendelse.bus.internal.telemetry.Tracing;
import org.jspecify.annotations.Nullable;

/** The events and their transactions. A transaction works on the one list, and a rollback puts the old one back. */
final class MemoryOutbox {
    private final Declarations declarations;
    private final List<MemoryEvent> events = new ArrayList<>();
    private boolean inTransaction;
    private @Nullable FiredEvent first;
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
            Topic topic = declarations.topicOf(event);
            Environment environment = Environment.current();
            FiredEvent fired = FiredEvent.of(topic, event, environment, first, Tracing.NONE);
            first = requireNonNullElse(first, fired);
            String uniqueKey = event instanceof Job job ? topic.uniqueKeyOf(job) : null;
            Optional<MemoryEvent> holder = events.stream()
                    .filter(other -> uniqueKey != null && uniqueKey.equals(other.uniqueKey()))
                    .filter(other -> other.topic().name().equals(topic.name())
                            && other.envelope().environment() == environment)
                    .filter(isUnsettled)
                    .findFirst();
            if (holder.isPresent()) {
                return holder.get().envelope().id();
            }
            Envelope envelope = new Envelope(
                    fired.id(),
                    fired.topic(),
                    fired.version(),
                    fired.key(),
                    fired.tenantId(),
                    environment,
                    now,
                    fired.correlationId(),
                    fired.causationId(),
                    fired.trace());
            events.add(new MemoryEvent(topic, envelope, fired.payload(), dueAt, uniqueKey));
            return fired.id();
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
