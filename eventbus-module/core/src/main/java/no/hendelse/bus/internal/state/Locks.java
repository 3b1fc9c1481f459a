package no.hendelse.bus.internal.state;

import java.time.Duration;
import java.time.Instant;
import no.hendelse.bus.internal.store.Database;

/**
 * The advisory locks that an attempt takes, and that last until its transaction ends.
 *
 * <p>Every attempt shares its subscriber's <em>admission</em>, which a rebuild takes alone to stop the subscriber. An
 * attempt also takes a <em>fence</em> alone. A serial subscriber has one fence for all its deliveries, so two nodes cannot
 * run it side by side. A concurrent subscriber has a fence for each delivery.
 */
public final class Locks {
    private static final String ADMISSION = "hashtextextended(:subscriber, -1)";
    private static final String FENCE = "hashtextextended(:subscriber, :fence)";

    private static final String TRY_BOTH =
            "(pg_try_advisory_xact_lock_shared(%s) and pg_try_advisory_xact_lock(%s))".formatted(ADMISSION, FENCE);

    /** A lease counts until it runs out, or until its node has been silent for so long that the others have removed it. */
    private static final String LEASES = """
            select from eventbus.outbox_deliveries
            where subscriber = :subscriber and leased_to is not null and (due_at > statement_timestamp()) is true
              and leased_to in (select id from eventbus.nodes)""";

    /** No lock is held during an external call, so a serial subscriber's lease stands in for its fence. */
    public static final String IS_LEASED_ELSEWHERE = "(:serial and exists (" + LEASES + " and leased_to <> :node))";

    /**
     * Goes before {@link #MAY_BEGIN} where leases are in use. A statement sees what was committed when it began, so only
     * a statement that begins after the fence is taken is sure to see the lease of the fence's last holder.
     */
    static final String TAKE_FIRST = "select set_config('hendelse.locked_out', (not " + TRY_BOTH + ")::text, true);\n";

    /** Takes both locks, and tells whether an attempt may begin. */
    static final String MAY_BEGIN = """
            (select not paused and throttled_until <= statement_timestamp() and %s and not %s
                    and current_setting('hendelse.locked_out', true) is distinct from 'true'
             from eventbus.subscribers where name = :subscriber)""".formatted(TRY_BOTH, IS_LEASED_ELSEWHERE);

    /** For a leased attempt's claim, which waits for the fence. A call that has been made is settled even while a rebuild waits. */
    static final String MAY_GO_ON =
            "(select pg_try_advisory_xact_lock_shared(%s) or :called from pg_advisory_xact_lock(%s))"
                    .formatted(ADMISSION, FENCE);

    private static final String STOP = "select pg_advisory_xact_lock(" + ADMISSION + ")";

    /** While a node starts, no other node may be there to remove a dead one. */
    private static final String CALLS =
            LEASES + " and leased_to in (select id from eventbus.nodes where eventbus.is_live(seen_at))";

    private Locks() {}

    /**
     * Lets no attempt of the subscriber begin until the caller's transaction ends, and waits for the attempts that are
     * running. Returns false if an external call still runs when the patience is spent.
     */
    public static boolean stopSubscriber(Database database, String subscriber, Duration patience) {
        Instant deadline = Instant.now().plus(patience);
        database.sql(STOP).with("subscriber", subscriber).run();
        while (database.sql(CALLS).with("subscriber", subscriber).exists()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            database.pause();
        }
        return true;
    }
}
