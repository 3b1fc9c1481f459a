package no.hendelse.bus;

/** A {@link Subscriber} that keeps a read model, which an operator can have it build anew from all history. */
public interface Rebuildable {
    /**
     * Empties the read model, in the transaction that starts the rebuild. No event's handler commits beside it, though a
     * job's may. All subscribers' new events wait meanwhile, and a statement gets 20 s, so use {@code truncate} for a large table.
     */
    void clear();
}
