package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Wakeup;

/**
 * Stores what a failed attempt leads to, and sends the wake-up for the next attempt. It works in the caller's transaction.
 *
 * @param all the attempt's deliveries
 * @param handed by position, what the handler was given
 */
record Failures(
        LaneServices services, SubscriberModel subscriber, List<Due> all, boolean leased, Map<Long, Handed> handed) {
    private static final Logger LOG = Logger.getLogger(Failures.class.getName());

    /**
     * Stores the {@link Verdict} on each failure, and ends the leases of the other deliveries that are not settled. Returns
     * the errors of the attempts that have counted.
     *
     * @param excused whether an outage or a shutdown has ended the attempt
     */
    Map<Due, ErrorText> record(Map<Due, Throwable> failures, boolean excused) {
        // Before a verdict locks the subscriber's row, since a rebuild takes its locks in this order too.
        deliveries().lock(all.stream().map(due -> due.row(leased)).toList());
        Map<Due, ErrorText> counted = new LinkedHashMap<>();
        failures.forEach((due, failure) -> {
            if (excused) {
                postpone(due, Loop.AFTER_OUTAGE, false, false);
            } else {
                judge(due, failure).ifPresent(error -> counted.put(due, error));
            }
        });
        if (leased && failures.size() < all.size()) {
            all.stream().collect(Collectors.groupingBy(this::putOffFor)).forEach(this::endLeases);
        }
        return counted;
    }

    private Duration putOffFor(Due due) {
        return Optional.ofNullable(handed.get(due.position()))
                .flatMap(Handed::putOffFor)
                .orElse(Duration.ZERO);
    }

    private void endLeases(Duration wait, List<Due> some) {
        deliveries().postpone(some.stream().map(due -> due.row(leased)).toList(), wait, false, false);
        wakeAfterCommit(Wakeup.Kind.DELIVERY, some.get(0), wait, some.get(0).position());
    }

    private Optional<ErrorText> judge(Due due, Throwable failure) {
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
            postpone(
                    due,
                    verdict.next().orElseThrow(),
                    verdict.cost() == Verdict.Cost.THROTTLED,
                    verdict.cost() == Verdict.Cost.FIRST_PROBE);
            return Optional.empty();
        }
        ErrorText error = ErrorText.of(failure, text -> mask(due, text));
        // A topic that the subscriber no longer hears must not stop its other topics.
        boolean holdsKey = subscriber.handlers().containsKey(due.envelope().topic());
        if (!deliveries()
                .fail(
                        due.row(leased),
                        error,
                        verdict.next(),
                        holdsKey,
                        Verdict.waitsForBreaker(before.state(), failure))) {
            return Optional.empty();
        }
        Wakeup.Kind kind = verdict.next().isPresent() ? Wakeup.Kind.DELIVERY : Wakeup.Kind.DEAD;
        wakeAfterCommit(kind, due, verdict.next().orElse(Duration.ZERO), due.position());
        // Without the message, which may quote personal data. The console has it.
        verdict.next()
                .ifPresent(wait -> LOG.info(() -> "Attempt " + due.delivery().attempt() + " of "
                        + due.envelope().id() + " for " + subscriber.name() + " failed; the next is in " + wait));
        return Optional.of(error);
    }

    /** Hides the personal data of all that the handler was given. A list handler's error about one event may quote any of its list. */
    private String mask(Due failed, String text) {
        String masked = text;
        for (Due due : all) {
            Handed given = handed.get(due.position());
            if (given != null
                    && (due.equals(failed) || given.handler().takes() == Handler.Takes.LIST)
                    && due.handlerIn(subscriber).isPresent()) {
                masked = given.mask(services.catalog(), masked);
            }
        }
        return masked;
    }

    private DeliveryTable deliveries() {
        return new DeliveryTable(services.database());
    }

    /** The wake-up has the lane read from position 0, since the whole subscriber may have waited. */
    private void postpone(Due due, Duration wait, boolean throttled, boolean probed) {
        deliveries().postpone(List.of(due.row(leased)), wait, throttled, probed);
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
