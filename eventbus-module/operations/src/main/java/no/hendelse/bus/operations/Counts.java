package no.hendelse.bus.operations;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Unsettled deliveries by state.
 *
 * @param scheduled jobs that are not due yet
 * @param pending work that is due, relayed or not
 * @param queued those of the dead that wait for their turn in a replay
 * @param oldestAt since when the oldest that is not scheduled has waited
 * @param oldestPendingAt since when the oldest pending one has been pending, which is the lag
 * @param oldestFailingAt when the first of the failing ones began to fail, or first died if it has been replayed
 * @param oldestDeadAt when the first of the dead ones that are not queued first died
 */
public record Counts(
        long scheduled,
        long pending,
        long failing,
        long held,
        long dead,
        long queued,
        @Nullable Instant oldestAt,
        @Nullable Instant oldestPendingAt,
        @Nullable Instant oldestFailingAt,
        @Nullable Instant oldestDeadAt) {

    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, null, null, null, null);

    /** The worst first: by dead, then failing, held and pending. Pending counts by the hundred, so that rows stay put. */
    public static final Comparator<Counts> TROUBLE_FIRST = Comparator.comparingLong(Counts::dead)
            .thenComparingLong(Counts::failing)
            .thenComparingLong(Counts::held)
            .thenComparingLong(counts -> counts.pending() / 100)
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
                queued + other.queued,
                earlier(oldestAt, other.oldestAt),
                earlier(oldestPendingAt, other.oldestPendingAt),
                earlier(oldestFailingAt, other.oldestFailingAt),
                earlier(oldestDeadAt, other.oldestDeadAt));
    }

    private static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }
}
