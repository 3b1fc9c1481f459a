package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.state.DeliveryTable;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * Keeps a subscriber's {@link LimitState} on its row, so that the limits hold on all nodes together. Each method works in
 * the caller's transaction, which must not wait for a delivery's lock once it has locked the subscriber's row.
 */
record LimitTable(Database database, SubscriberModel subscriber) {
    private static final Logger LOG = Logger.getLogger(LimitTable.class.getName());

    private static final String LOCK = Database.HOT + """
            select next_start, greatest(throttled_until, 'epoch') as throttled_until, failed_keys, breaker_opened_at, clock_timestamp() as now
            from eventbus.subscribers where name = :subscriber for no key update""";

    private static final String STORE = """
            update eventbus.subscribers
            set next_start = :next_start, throttled_until = :throttled_until, failed_keys = :failed_keys::text[], breaker_opened_at = :opened_at::timestamptz
            where name = :subscriber""";

    /** The state under the row's lock, and the database's time. */
    record Locked(LimitState state, Instant now) {}

    Locked lock() {
        return database.sql(LOCK)
                .with("subscriber", subscriber.name())
                .first(row -> new Locked(
                        new LimitState(
                                Sql.instant(row, "next_start"),
                                Sql.instant(row, "throttled_until"),
                                Set.copyOf(Sql.texts(row, "failed_keys")),
                                Sql.instantOrNull(row, "breaker_opened_at")),
                        Sql.instant(row, "now")))
                .orElse(new Locked(LimitState.UNTOUCHED, Instant.now()));
    }

    /** The gap is a tenth longer than the rate asks. A call that is a little late would otherwise crowd the next, and be refused. */
    void started(Locked before, Due.Past past) {
        LimitState after = before.state().started(subscriber.limits(), past, before.now());
        if (!after.equals(before.state())) {
            store(
                    before,
                    after.withNextStart(after.nextStart()
                            .plus(Duration.between(before.now(), after.nextStart())
                                    .dividedBy(10))));
        }
    }

    /** Tells the breaker of a success, and returns whether that has closed the breaker. */
    boolean succeeded() {
        Locked before = lock();
        store(before, before.state().succeeded(subscriber.limits(), before.now()));
        if (before.state().isOpen()) {
            new DeliveryTable(database).retryProbes(subscriber.name());
        }
        return before.state().isOpen();
    }

    void store(Locked before, LimitState after) {
        database.sql(STORE)
                .with("subscriber", subscriber.name())
                .with("next_start", after.nextStart())
                .with("throttled_until", after.throttledUntil())
                .with("failed_keys", after.failedKeys())
                .with("opened_at", after.openedAt())
                .update();
        if (after.isOpen() != before.state().isOpen()) {
            String breaker = "The breaker of " + subscriber.name() + " in "
                    + database.environment().id();
            database.afterCommit(() -> LOG.log(
                    after.isOpen() ? Level.WARNING : Level.INFO,
                    breaker
                            + (after.isOpen()
                                    ? " has opened, and stops its attempts until a probe succeeds"
                                    : " has closed")));
        }
    }
}
