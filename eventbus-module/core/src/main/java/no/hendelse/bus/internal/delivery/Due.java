package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.spi.Wakeup;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that a lane has read, with its event. It may be stale by now, so every statement about it checks its generation.
 *
 * @param since with {@code eventSeq} it tells this event from one that got its position after a failover
 * @param payload null if it is large, so that a lane does not hold many of those
 * @param attempt the number of the attempt that comes next
 * @param attemptInSchedule the same, counted from the last replay
 * @param unfinishedStarts how many other nodes have begun it under a lease, and never ended
 * @param care how it must be run
 * @param sinceNanos {@code since} by {@link System#nanoTime()}
 */
record Due(
        long position,
        int generation,
        long eventSeq,
        Instant since,
        @Nullable String orderingKey,
        Envelope envelope,
        @Nullable String payload,
        int attempt,
        int attemptInSchedule,
        int unfinishedStarts,
        Care care,
        long sinceNanos) {

    enum Care {
        NONE,
        /** Not in a batch, since one has failed with it. */
        SINGLY,
        /** Under a lease, since an attempt has begun and recorded nothing. Its handler may have ended a JVM. */
        LEASED
    }

    static Due read(ResultSet row, Environment environment) throws SQLException {
        int unfinished = row.getInt("unfinished");
        return new Due(
                row.getLong("position"),
                row.getInt("generation"),
                row.getLong("event_seq"),
                Sql.instant(row, "since"),
                row.getString("ordering_key"),
                EventRows.envelope(row, environment),
                row.getString("payload"),
                row.getInt("attempts") + 1,
                row.getInt("attempts") + 1 - row.getInt("replayed_after"),
                unfinished,
                unfinished > 0 || row.getBoolean("interrupted") ? Care.LEASED : Care.NONE,
                System.nanoTime() - (long) (1e9 * Math.max(0, row.getDouble("waited"))));
    }

    /** What its lease has made of it. */
    Due leased() {
        return with(generation + 1, care);
    }

    Due singly() {
        return with(generation, Care.SINGLY);
    }

    private Due with(int newGeneration, Care newCare) {
        return new Due(
                position,
                newGeneration,
                eventSeq,
                since,
                orderingKey,
                envelope,
                payload,
                attempt,
                attemptInSchedule,
                unfinishedStarts,
                newCare,
                sinceNanos);
    }

    /** From its event's fire until now. Empty if it has failed or been held. */
    Optional<Duration> latency() {
        return generation == 0 ? Optional.of(Duration.ofNanos(System.nanoTime() - sinceNanos)) : Optional.empty();
    }

    Wakeup wakeup(Wakeup.Kind kind, SubscriberModel subscriber, Instant notBefore) {
        return new Wakeup(kind, envelope.topic(), position, List.of(subscriber.name()), notBefore);
    }

    /** Fills in the parameters that every statement about one delivery has. */
    Sql bind(Sql sql, SubscriberModel subscriber) {
        return sql.with("subscriber", subscriber.name())
                .with("position", position)
                .with("generation", generation)
                .with("event_seq", eventSeq)
                .with("since", since);
    }
}
