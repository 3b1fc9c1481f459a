package no.hendelse.bus.internal.delivery;

import no.hendelse.bus.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * A delivery that this worker has taken, with its event.
 *
 * @param attempt the number of the attempt that begins
 * @param attemptInSchedule the same, counted from the last replay
 * @param backend the PostgreSQL process that the claim ran in
 */
record Claim(
        Envelope envelope,
        String payload,
        @Nullable String orderingKey,
        int attempt,
        int attemptInSchedule,
        int backend) {}
