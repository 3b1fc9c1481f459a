package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Logger;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;

/**
 * Decides which of a lane's deliveries share one attempt, as a batch or as a handler's list. Groups that keep failing would
 * run every handler twice, so the lane then runs its deliveries singly for a while.
 */
public final class Grouping {
    private static final Logger LOG = Logger.getLogger(Grouping.class.getName());
    private static final int DEFAULT_LIST = 100;
    private static final int FAILURES_IN_A_ROW = 5;
    private static final Duration BREAK = Duration.ofMinutes(1);

    private final SubscriberModel subscriber;
    private int failures;
    private Instant notBefore = Instant.EPOCH;

    Grouping(SubscriberModel subscriber) {
        this.subscriber = subscriber;
    }

    /** Whether the next delivery may join a group, which has at least one. It is pure, and the test kit calls it too. */
    public static boolean mayJoin(SubscriberModel subscriber, List<Due> group, Due next) {
        Due first = group.get(0);
        Handler handler = sharing(subscriber, first).orElse(null);
        Handler other = sharing(subscriber, next).orElse(null);
        if (handler == null || other == null || handler.takes() != other.takes()) {
            return false;
        }
        // A context may set its tenant for the whole transaction, so another context's handler must not run in there.
        boolean sameContext = Objects.equals(first.context(), next.context());
        boolean fitsList = handler.body().equals(other.body())
                && group.size() < (subscriber.batch() > 1 ? subscriber.batch() : DEFAULT_LIST);
        return switch (handler.takes()) {
            case ONE -> sameContext && group.size() < subscriber.batch();
            // A call cannot be rolled back, so an external list has no two events that must keep their order.
            case LIST ->
                fitsList
                        && sameContext
                        && !(handler.external() && Due.keysOf(group).contains(next.orderingKey()));
            case MIXED_LIST -> fitsList;
        };
    }

    /** The handler, unless the delivery runs alone: one that has failed does, and in a list one with a large payload. */
    private static Optional<Handler> sharing(SubscriberModel subscriber, Due due) {
        return due.handlerIn(subscriber)
                .filter(handler -> due.past().isUntried() && !due.past().interrupted())
                .filter(handler ->
                        handler.takes() == Handler.Takes.ONE ? !due.needsLease(subscriber) : due.payload() != null);
    }

    synchronized boolean mayJoin(List<Due> group, Due next) {
        return (failures < FAILURES_IN_A_ROW || Instant.now().isAfter(notBefore)) && mayJoin(subscriber, group, next);
    }

    synchronized void succeeded() {
        failures = 0;
    }

    synchronized void failed(Throwable cause) {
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
