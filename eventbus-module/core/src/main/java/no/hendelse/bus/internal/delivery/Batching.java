package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.logging.Logger;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.telemetry.Tally;

/** Decides which of one lane's deliveries share a transaction. Batches that keep failing would run every handler twice, so it then stops for a while. */
final class Batching {
    private static final Logger LOG = Logger.getLogger(Batching.class.getName());
    private static final int FAILURES_IN_A_ROW = 5;
    private static final Duration BREAK = Duration.ofMinutes(1);

    private final SubscriberModel subscriber;
    private final Tally tally;
    private int failures;
    private Instant notBefore = Instant.EPOCH;

    Batching(SubscriberModel subscriber, Tally tally) {
        this.subscriber = subscriber;
        this.tally = tally;
    }

    synchronized int size() {
        return failures >= FAILURES_IN_A_ROW && Instant.now().isBefore(notBefore) ? 1 : subscriber.batch();
    }

    /** Whether it is a first attempt, by a handler that runs in the delivery's transaction. */
    boolean takes(Due due) {
        return due.attempt() == 1 && Attempt.isReadable(subscriber, due) && !Attempt.needsLease(subscriber, due);
    }

    synchronized void succeeded() {
        failures = 0;
    }

    synchronized void failed(Throwable cause) {
        tally.batchFailed(subscriber.countedAs());
        if (++failures >= FAILURES_IN_A_ROW) {
            notBefore = Instant.now().plus(BREAK);
            // Without the messages, which may quote personal data.
            Throwable root = ErrorText.root(cause);
            StackTraceElement[] frames = root.getStackTrace();
            LOG.warning("The last " + failures + " batches of " + subscriber.name()
                    + " have failed, so it runs its deliveries singly for a minute. The last failed with "
                    + root.getClass().getName() + (frames.length == 0 ? "" : " at " + frames[0]));
        }
    }
}
