package no.hendelse.bus;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;

/** What CDI's {@code Event.fire} cannot do: jobs, and subscriptions made at run time. Inject it. */
public interface EventBus {
    /** Enqueues a job in the caller's transaction, to run as soon as that has committed. */
    String enqueue(Job job);

    /**
     * Enqueues a job in the caller's transaction, to run within five seconds after a time.
     *
     * @return the job's id; or, if an unfinished job has the same {@link Job#uniqueKey()}, that job's id
     */
    String enqueue(Job job, Instant dueAt);

    /**
     * Removes a job that has not started, in the caller's transaction.
     *
     * @return false if it has started, or there is no such job
     */
    boolean cancel(String jobId);

    /**
     * Hands this code the events of a type, or of every type that implements it, from now until the subscription is
     * closed or this node stops. The handler runs and is retried like a {@link Handles} method.
     */
    <T extends DomainEvent> Subscription subscribe(Class<T> type, BiConsumer<T, Envelope> handler);

    /** Subscribes in the same way to a topic, or to a pattern such as {@code payment.*}. */
    Subscription subscribe(String topic, BiConsumer<DomainEvent, Envelope> handler);

    /**
     * For integration tests: waits until every committed event has been handled, on any node, with the events that its handlers fired.
     * A retry that is still to come is waited for. A dead letter, a paused subscriber and a job for later are not.
     *
     * @throws IllegalStateException if the patience is spent, with what is still under way; or if the caller has a transaction
     */
    void awaitIdle(Duration patience);
}
