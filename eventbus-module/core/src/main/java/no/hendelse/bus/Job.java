package no.hendelse.bus;

import java.util.Optional;

/**
 * Work to be done, as opposed to a fact: an {@link EventTopic} record with exactly one handler, whose parameter
 * has the job's own type. Pass a job to {@link EventBus#enqueue}. It is retried and dies like any delivery.
 */
public interface Job extends DomainEvent {
    /** While a job of this type with this key is not settled, enqueuing another does nothing. */
    default Optional<String> uniqueKey() {
        return Optional.empty();
    }
}
