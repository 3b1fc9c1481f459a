package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import java.util.logging.Logger;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.threads.Loop;
import org.jspecify.annotations.Nullable;

/** Decides what a failed attempt costs its delivery: no attempt, one attempt, or its last. */
final class Verdict {
    private static final Logger LOG = Logger.getLogger(Verdict.class.getName());

    private final Dispatcher dispatcher;
    private final SubscriberModel subscriber;
    private final Due due;
    private final DeliveryRow row;
    private final Failures failures;

    /** The row is the delivery as the attempt left it, which a lease has changed since it was read. */
    Verdict(Dispatcher dispatcher, SubscriberModel subscriber, Due due, DeliveryRow row) {
        this.dispatcher = dispatcher;
        this.subscriber = subscriber;
        this.due = due;
        this.row = row;
        this.failures = new Failures(dispatcher, subscriber, row, due.envelope());
    }

    /**
     * Stores the verdict in the caller's transaction, and returns the error if the attempt has counted.
     *
     * @param excused whether an outage or a shutdown ended the attempt
     * @param read what the handler was given, which its error may quote
     */
    Optional<ErrorText> on(Throwable failure, boolean excused, @Nullable Contents read) {
        Optional<Duration> free = excused ? Optional.of(Loop.AFTER_OUTAGE) : freeWait(failure);
        free.ifPresent(failures::postpone);
        return free.isPresent() ? Optional.empty() : count(failure, read);
    }

    /** The wait after a failure that uses no attempt, since the handler was throttled or was the breaker's probe. */
    private Optional<Duration> freeWait(Throwable failure) {
        if (Retries.cause(failure, PermanentFailure.class).isPresent()) {
            return Optional.empty();
        }
        Pacing pacing = new Pacing(dispatcher.database(), subscriber);
        return Retries.cause(failure, Throttled.class)
                .map(Throttled::delay)
                .filter(wait -> pacing.throttle(row, wait))
                .or(() -> pacing.failed(row, due.envelope()).map(openFor -> pacing.putBack(row, openFor)));
    }

    private Optional<ErrorText> count(Throwable failure, @Nullable Contents read) {
        Optional<Duration> wait = dispatcher.retries().waitAfter(subscriber, failure, due.attemptInSchedule());
        ErrorText error = read == null
                ? ErrorText.of(failure)
                : ErrorText.of(failure, dispatcher.catalog().masking(due.envelope(), read)::text);
        // A topic that the subscriber no longer hears must not stop its other topics.
        boolean holdsKey = subscriber.handlers().containsKey(due.envelope().topic());
        if (!failures.fail(error, wait, holdsKey)) {
            return Optional.empty();
        }
        // Without the message, which may quote personal data. The console has it.
        wait.ifPresent(next -> LOG.info(() -> "Attempt " + due.attempt() + " of "
                + due.envelope().id() + " for " + subscriber.name() + " failed; the next is in " + next));
        return Optional.of(error);
    }
}
