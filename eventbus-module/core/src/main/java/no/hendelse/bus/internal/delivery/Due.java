package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.store.EventRows;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that a lane has read, with its event.
 *
 * @param contents null if the payload is large, so that a lane does not hold many of those
 * @param delivery what the handler is told of the attempt that comes next
 * @param attemptInSchedule that attempt's number, counted from the last replay
 * @param unfinishedStarts how many other nodes have begun it under a lease, and never ended
 * @param interrupted whether an attempt has begun and recorded nothing. Its handler may have ended a JVM
 * @param sinceNanos when it became due, by {@link System#nanoTime()}
 */
record Due(
        DeliveryRow row,
        @Nullable String orderingKey,
        Envelope envelope,
        @Nullable Contents contents,
        Delivery delivery,
        int attemptInSchedule,
        int unfinishedStarts,
        boolean interrupted,
        long sinceNanos) {

    static Due read(ResultSet row, String subscriber, Environment environment) throws SQLException {
        Instant since = Sql.instant(row, "since");
        return new Due(
                new DeliveryRow(
                        subscriber, row.getLong("position"), row.getInt("generation"), row.getLong("event_seq"), since),
                row.getString("ordering_key"),
                EventRows.envelope(row, environment),
                row.getString("payload") == null ? null : EventRows.contents(row),
                new Delivery(
                        row.getString("id") + ":" + subscriber,
                        row.getInt("attempts") + 1,
                        row.getLong("event_position"),
                        row.getBoolean("backfill")),
                row.getInt("attempts") + 1 - row.getInt("replayed_after"),
                row.getInt("unfinished"),
                row.getInt("unfinished") > 0 || row.getBoolean("interrupted"),
                System.nanoTime() - (long) (1e9 * Math.max(0, row.getDouble("waited"))));
    }

    static Set<String> keysOf(List<Due> all) {
        return all.stream().map(Due::orderingKey).filter(Objects::nonNull).collect(Collectors.toSet());
    }

    int attempt() {
        return delivery.attempt();
    }

    long position() {
        return row.position();
    }

    /** From its event's fire until now. Empty if it has failed or been held. */
    Optional<Duration> latency() {
        return Optional.of(Duration.ofNanos(System.nanoTime() - sinceNanos)).filter(time -> row.generation() == 0);
    }
}
