package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that this worker has taken, with its event.
 *
 * @param payload null in a batch if it is large, so that the batch does not hold many of those
 * @param attempt the number of the attempt that begins
 * @param attemptInSchedule the same, counted from the last replay
 * @param waited how long it was due before this claim
 * @param backend where the claim ran
 */
record Claim(
        Envelope envelope,
        @Nullable String payload,
        @Nullable String orderingKey,
        int attempt,
        int attemptInSchedule,
        Duration waited,
        Backend backend) {

    /** A PostgreSQL process, and the start of the transaction that it was in. */
    record Backend(int pid, Instant since) {
        static Backend read(ResultSet row) throws SQLException {
            return new Backend(row.getInt("backend"), Sql.instant(row, "backend_since"));
        }
    }
}
