package no.hendelse.bus;

/**
 * One event in the list that a handler takes, as in {@code void on(List<Received<OrderPlaced>> orders)}.
 *
 * @param <T> the event's record, an interface that several records implement, or a {@link Channel}'s shape
 */
public interface Received<T> {
    T event();

    Envelope envelope();

    Delivery delivery();

    /**
     * Runs work that fires events or enqueues jobs, with this event as their cause. They inherit its correlation and its
     * tenant. A fire outside such work is refused, since any event of the list could be its cause.
     */
    void asCause(Runnable work);

    /**
     * Fails the attempt for this event alone. For an external handler, the other events count as handled once the handler
     * returns. In a transaction, all the handler's work rolls back, and each event is handed over again in a list of its own.
     */
    void fail(Throwable cause);
}
