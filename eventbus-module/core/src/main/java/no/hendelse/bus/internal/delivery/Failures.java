package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.logging.Logger;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.state.DeliveryRow;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Wakeup;

/** Stores the {@link Verdict} on a failed attempt, and sends the wake-up for the next one. It works in the caller's transaction. */
record Failures(LaneServices services, SubscriberModel subscriber) {
    private static final Logger LOG = Logger.getLogger(Failures.class.getName());

    /** For an attempt that an outage or a shutdown has ended. */
    void excuse(Due due, DeliveryRow row) {
        postpone(due, row, Loop.AFTER_OUTAGE, Verdict.Cost.ATTEMPT);
    }

    /**
     * Returns the error if the attempt has counted.
     *
     * @param row the delivery as the attempt left it. A lease has changed the row since it was read
     * @param mask hides the personal data of all that the handler was given, since its error may quote any of that
     */
    Optional<ErrorText> record(Due due, DeliveryRow row, Throwable failure, UnaryOperator<String> mask) {
        LimitTable table = new LimitTable(services.database(), subscriber);
        LimitTable.Locked before = subscriber.limits().breaker() > 0
                        || Retries.cause(failure, Throttled.class).isPresent()
                ? table.lock()
                : new LimitTable.Locked(LimitState.UNTOUCHED, Instant.now());
        Verdict verdict = Verdict.of(subscriber, services.retries(), due, failure, before.state(), before.now());
        if (!verdict.limits().equals(before.state())) {
            table.store(before, verdict.limits());
        }
        if (verdict.cost() != Verdict.Cost.ATTEMPT) {
            postpone(due, row, verdict.next().orElseThrow(), verdict.cost());
            return Optional.empty();
        }
        ErrorText error = ErrorText.of(failure, mask);
        // A topic that the subscriber no longer hears must not stop its other topics.
        boolean holdsKey = subscriber.handlers().containsKey(due.envelope().topic());
        if (!new DeliveryTable(services.database())
                .fail(row, error, verdict.next(), holdsKey, Verdict.waitsForBreaker(before.state(), failure))) {
            return Optional.empty();
        }
        Wakeup.Kind kind = verdict.next().isPresent() ? Wakeup.Kind.DELIVERY : Wakeup.Kind.DEAD;
        wakeAfterCommit(kind, due, verdict.next().orElse(Duration.ZERO), row.position());
        // Without the message, which may quote personal data. The console has it.
        verdict.next()
                .ifPresent(wait -> LOG.info(() -> "Attempt " + due.delivery().attempt() + " of "
                        + due.envelope().id() + " for " + subscriber.name() + " failed; the next is in " + wait));
        return Optional.of(error);
    }

    /** The wake-up has the lane read from position 0, since the whole subscriber may have waited. */
    private void postpone(Due due, DeliveryRow row, Duration wait, Verdict.Cost cost) {
        new DeliveryTable(services.database())
                .postpone(List.of(row), wait, cost == Verdict.Cost.THROTTLED, cost == Verdict.Cost.FIRST_PROBE);
        wakeAfterCommit(Wakeup.Kind.DELIVERY, due, wait, 0);
    }

    /** The extra millisecond is for a broker that rounds the time down. */
    private void wakeAfterCommit(Wakeup.Kind kind, Due due, Duration wait, long from) {
        services.database().afterCommit(() -> {
            Instant time =
                    wait.isZero() ? Instant.EPOCH : Instant.now().plus(wait).plusMillis(1);
            services.wakeups().accept(new Wakeup(kind, due.envelope().topic(), from, List.of(subscriber.name()), time));
        });
    }
}
