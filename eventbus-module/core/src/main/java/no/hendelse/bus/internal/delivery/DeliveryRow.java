package no.hendelse.bus.internal.delivery;

import java.time.Instant;
import no.hendelse.bus.spi.Sql;

/**
 * Names a delivery as it was read. Every statement about it checks all of this, since it may be stale by now.
 *
 * @param since with {@code eventSeq} it tells this event from one that got its position after a failover
 */
record DeliveryRow(String subscriber, long position, int generation, long eventSeq, Instant since) {
    static final String AS_READ =
            "position = :position and subscriber = :subscriber and generation = :generation and event_seq = :event_seq and since = :since";

    /** What its lease has made of it. */
    DeliveryRow leased() {
        return new DeliveryRow(subscriber, position, generation + 1, eventSeq, since);
    }

    Sql bind(Sql sql) {
        return sql.with("subscriber", subscriber)
                .with("position", position)
                .with("generation", generation)
                .with("event_seq", eventSeq)
                .with("since", since);
    }
}
