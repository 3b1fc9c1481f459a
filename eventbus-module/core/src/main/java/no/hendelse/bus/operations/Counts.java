package no.hendelse.bus.operations;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Unsettled deliveries by state.
 *
 * @param scheduled jobs that are not due yet
 * @param pending work that is due, relayed or not
 * @param oldestAt since when the oldest that is not scheduled has waited
 * @param oldestPendingAt the same for the pending ones, which is the lag
 */
public record Counts(
        long scheduled,
        long pending,
        long failing,
        long held,
        long dead,
        @Nullable Instant oldestAt,
        @Nullable Instant oldestPendingAt) {

    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, null, null);

    /** The worst first: by dead, then failing, held and pending. */
    public static final Comparator<Counts> TROUBLE_FIRST = Comparator.comparingLong(Counts::dead)
            .thenComparingLong(Counts::failing)
            .thenComparingLong(Counts::held)
            .thenComparingLong(Counts::pending)
            .reversed();

    /** All but the scheduled ones. */
    public long unsettled() {
        return pending + failing + held + dead;
    }

    public Counts plus(Counts other) {
        return new Counts(
                scheduled + other.scheduled,
                pending + other.pending,
                failing + other.failing,
                held + other.held,
                dead + other.dead,
                earlier(oldestAt, other.oldestAt),
                earlier(oldestPendingAt, other.oldestPendingAt));
    }

    private static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }
}
