package no.hendelse.bus;

import jakarta.ejb.ApplicationException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Thrown by a handler that knows when to try again, as from a {@code Retry-After} header. It counts as an attempt, and
 * replaces the schedule's next wait.
 */
@ApplicationException(rollback = true) // Or an enterprise bean's server would log it as a fault.
public class RetryLater extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Duration delay;
    private boolean onlyIfLonger;

    /** A negative delay means at once, and one of over a year means a year. */
    public RetryLater(Duration delay, String message) {
        super(message);
        this.delay = Collections.max(List.of(Duration.ZERO, Collections.min(List.of(delay, Duration.ofDays(365)))));
    }

    /** A delay that can lengthen the schedule's wait but not shorten it, so that short delays cannot use up the attempts. */
    public static RetryLater notBefore(Duration delay, String message) {
        RetryLater later = new RetryLater(delay, message);
        later.onlyIfLonger = true;
        return later;
    }

    /** How long to wait, given the schedule's own wait. */
    public Duration insteadOf(Duration scheduled) {
        return onlyIfLonger && scheduled.compareTo(delay) > 0 ? scheduled : delay;
    }

    /** The wait that the handler asks for. */
    public Duration delay() {
        return delay;
    }
}
