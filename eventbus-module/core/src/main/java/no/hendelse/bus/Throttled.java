package no.hendelse.bus;

import java.time.Duration;

/**
 * Thrown by a handler that has been told to slow down, as by a 429. Its whole subscriber waits, on all nodes, and the
 * delivery uses no attempt. Once one delivery's waits would pass {@link #LONGEST}, the exception uses an attempt,
 * as a {@link RetryLater} does. So a service that never recovers ends in a dead letter.
 */
public class Throttled extends RetryLater {
    /** How long a delivery can be throttled in all before it uses an attempt. */
    public static final Duration LONGEST = Duration.ofHours(1);

    private static final long serialVersionUID = 1L;
    private static final Duration SHORTEST = Duration.ofMillis(100);

    /** A wait below 100 ms counts as 100 ms. */
    public Throttled(Duration wait, String message) {
        super(wait.compareTo(SHORTEST) < 0 ? SHORTEST : wait, message);
    }

    @Override
    public Duration insteadOf(Duration scheduled) {
        return scheduled.compareTo(delay()) > 0 ? scheduled : delay();
    }
}
