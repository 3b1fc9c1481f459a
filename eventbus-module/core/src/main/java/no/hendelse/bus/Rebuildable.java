package no.hendelse.bus;

/** A {@link Subscriber} that keeps a read model, which an operator can have it build anew from all history. */
public interface Rebuildable {
    /**
     * Empties the read model, in the transaction that starts the rebuild. No handler runs beside it. The relay waits
     * meanwhile, so prefer {@code truncate} for a large table.
     */
    void clear();
}
