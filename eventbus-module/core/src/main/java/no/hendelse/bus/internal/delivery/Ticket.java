package no.hendelse.bus.internal.delivery;

import no.hendelse.bus.internal.store.Sql;

/** The right to try one delivery, for as long as its generation stays the same. */
public record Ticket(String subscriber, long position, int generation, String topic) {
    Ticket nextGeneration() {
        return new Ticket(subscriber, position, generation + 1, topic);
    }

    /** Fills in the parameters that every statement about one delivery has. */
    Sql bind(Sql sql) {
        return sql.with("subscriber", subscriber).with("position", position).with("generation", generation);
    }
}
