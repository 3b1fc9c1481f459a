package no.hendelse.bus;

/** A {@link Subscriber} that keeps a read model, and that an operator can tell to build the model anew from all history. */
public interface Rebuildable {
    /**
     * Empties the read model, in the transaction that starts the rebuild. None of this subscriber's handlers runs meanwhile,
     * and other subscribers go on. A statement gets 20 s, so use {@code truncate} for a large table.
     */
    void clear();
}
