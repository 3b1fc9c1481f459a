package no.hendelse.payments;

import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** A provider's list of all that has moved on our balance there. */
interface BalanceReport {

    /** Some lines, and where to go on from, now if there are more and else the next time. */
    record Page(List<BalanceLine> lines, String cursor, boolean hasMore) {}

    /** The provider does not let our key read the report, and would not if we asked again. */
    final class Denied extends Exception {
        private static final long serialVersionUID = 1L;

        Denied(String message) {
            super(message);
        }
    }

    /** The cursor is empty the first time. Lines may come again, and so may some from before {@code since}. */
    Page read(String cursor, Instant since) throws Denied, IOException, InterruptedException;

    /** Tells a line's payment what the line says, in the caller's transaction. Returns false if it is no payment of ours. */
    boolean apply(BalanceLine line);
}
