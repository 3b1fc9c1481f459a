package no.hendelse.bus.internal.state;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import no.hendelse.bus.spi.Sql;

/**
 * Names a delivery as it was read. Every statement about the delivery checks all of this, since the row may have changed.
 *
 * @param since together with {@code eventSeq}, tells this event from another that got the same position after a failover
 */
public record DeliveryRow(String subscriber, long position, int generation, long eventSeq, Instant since) {
    static final String ONE_AS_READ =
            "position = :position and subscriber = :subscriber and generation = :generation and event_seq = :event_seq and since = :since";

    static final String ALL_AS_READ = """
            position = any (:positions::bigint[]) and subscriber = :subscriber
            and (position, generation, event_seq, since) in (
                select p, g, e, timestamptz 'epoch' + s * interval '1 microsecond'
                from unnest(:positions::bigint[], :generations::bigint[], :event_seqs::bigint[], :sinces::bigint[]) as_read (p, g, e, s))""";

    /** The row after a lease has raised its generation. */
    public DeliveryRow leased() {
        return new DeliveryRow(subscriber, position, generation + 1, eventSeq, since);
    }

    Sql bind(Sql sql) {
        return sql.with("subscriber", subscriber)
                .with("position", position)
                .with("generation", generation)
                .with("event_seq", eventSeq)
                .with("since", since);
    }

    static Sql bindAll(List<DeliveryRow> rows, Sql sql) {
        return sql.with("subscriber", rows.get(0).subscriber())
                .withEach("positions", rows, DeliveryRow::position)
                .withEach("generations", rows, DeliveryRow::generation)
                .withEach("event_seqs", rows, DeliveryRow::eventSeq)
                .withEach("sinces", rows, row -> ChronoUnit.MICROS.between(Instant.EPOCH, row.since()));
    }
}
