package no.hendelse.bus.internal.delivery;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.catalog.Pace;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.run.BulkChange;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * A subscriber's rate, breaker and throttling. Their state is on its row, so they hold on all nodes together. Each method
 * works in the caller's transaction, and locks that row before any delivery's.
 */
final class Pacing {
    private static final Logger LOG = Logger.getLogger(Pacing.class.getName());

    private static final String LOCK = """
            select next_start, breaker_opened_at, clock_timestamp() as now from eventbus.subscribers where name = :subscriber for no key update""";

    private static final String SPACE = """
            update eventbus.subscribers set next_start = clock_timestamp() + :gap_us::bigint * interval '1 microsecond' where name = :subscriber""";

    /** A delivery counts only the first time that it fails. After that it may well have a fault of its own. */
    private static final String NOTE_FAILURE = """
            update eventbus.subscribers
            set failed_keys = array_remove(failed_keys, :key) || :key::text,
                breaker_opened_at = case when cardinality(array_remove(failed_keys, :key)) + 1 >= :keys then clock_timestamp() end
            where name = :subscriber
              and not exists (select from eventbus.outbox_deliveries where position = :position and subscriber = :subscriber and (probed or attempts > 0))
            returning breaker_opened_at is not null""";

    /** It waits until each other delivery has been tried, since it may fail for a reason of its own. */
    private static final String MARK_PROBE = """
            update eventbus.outbox_deliveries set probed = true, parked = true where %s
            returning (select count(*) from (select from eventbus.outbox_deliveries
                                             where subscriber = :subscriber and settled_at is null and (parked or due_at <= statement_timestamp() or position = :position) limit 1000) others)""".formatted(DeliveryRow.AS_READ);

    private static final String HAS_FAILURES =
            "select from eventbus.subscribers where name = :subscriber and failed_keys <> '{}'";

    private static final String FORGET_FAILURES = """
            update eventbus.subscribers
            set failed_keys = '{}', breaker_opened_at = null,
                next_start = least(next_start, clock_timestamp() + :gap_us::bigint * interval '1 microsecond')
            where name = :subscriber""";

    private static final String BRING_PROBES_FORWARD = BulkChange.ofUnlocked(
            "(select * from eventbus.outbox_deliveries where subscriber = :subscriber and settled_at is null and generation > 0 and parked and due_at is not null and leased_to is null) probes",
            "parked = false, generation = generation + 1, due_at = statement_timestamp()");

    /** Once the delivery's waits would pass the bound, only the subscriber waits, and no longer than that. */
    private static final String THROTTLE = """
            with throttled as (
                update eventbus.outbox_deliveries set throttled_ms = throttled_ms + :wait_ms
                where %s and throttled_ms + :wait_ms <= :longest_ms returning subscriber
            )
            update eventbus.subscribers
            set resting_until = greatest(resting_until, statement_timestamp() + least(:wait_ms, :longest_ms)::bigint * interval '1 millisecond')
            where name = :subscriber
            returning exists (select from throttled)""".formatted(DeliveryRow.AS_READ);

    private final Database database;
    private final SubscriberModel subscriber;
    private final Pace pace;

    /** The first is negative if an attempt may begin now, and the second is empty while the breaker is closed. */
    record State(Duration untilNextStart, Optional<Duration> openFor) {}

    Pacing(Database database, SubscriberModel subscriber) {
        this.database = database;
        this.subscriber = subscriber;
        this.pace = subscriber.pace();
    }

    State lock() {
        return sql(LOCK)
                .first(row -> {
                    Instant now = Sql.instant(row, "now");
                    Optional<Instant> opened = Optional.ofNullable(Sql.instantOrNull(row, "breaker_opened_at"));
                    return new State(
                            Duration.between(now, Sql.instant(row, "next_start")),
                            opened.map(time -> Duration.between(time, now)));
                })
                .orElse(new State(Duration.ZERO, Optional.empty()));
    }

    /** Keeps the next attempt back, since one begins now. */
    void started(State state) {
        Duration gap = pace.gap(state.openFor());
        // A tenth more, or a call that is a little late would crowd the next ones, and the other side would refuse one.
        withGap(SPACE, gap.plus(gap.dividedBy(10))).update();
    }

    /** Has the whole subscriber wait, and returns whether the delivery may do so at no attempt. */
    boolean throttle(DeliveryRow row, Duration wait) {
        lock();
        return row.bind(sql(THROTTLE))
                .with("wait_ms", wait.toMillis())
                .with("longest_ms", Throttled.LONGEST.toMillis())
                .first(result -> result.getBoolean(1))
                .orElse(false);
    }

    /** Tells the breaker of a failure. Returns how long it has been open, if it was before, which makes the attempt a probe. */
    Optional<Duration> failed(DeliveryRow row, Envelope event) {
        if (pace.breaker() == 0) {
            return Optional.empty();
        }
        Optional<Duration> openFor = lock().openFor();
        Sql note = row.bind(sql(NOTE_FAILURE))
                .with("key", requireNonNullElse(event.key(), event.id()))
                .with("keys", pace.breaker());
        if (openFor.isEmpty() && note.first(result -> result.getBoolean(1)).orElse(false)) {
            withGap(SPACE, pace.gap(Optional.of(Duration.ZERO))).update();
            database.afterCommit(
                    () -> LOG.warning(breaker() + " has opened, and stops its attempts until a probe succeeds"));
        }
        return openFor;
    }

    /** Marks a probe that has failed, and returns how long it is to wait. */
    Duration putBack(DeliveryRow probe, Duration openFor) {
        return pace.gap(Optional.of(openFor))
                .multipliedBy(
                        probe.bind(sql(MARK_PROBE)).first(row -> row.getLong(1)).orElse(1L));
    }

    /** Tells the breaker of a success, and returns whether that has closed it. */
    boolean succeeded() {
        if (!sql(HAS_FAILURES).exists()) {
            return false;
        }
        boolean wasOpen = lock().openFor().isPresent();
        withGap(FORGET_FAILURES, pace.gap(Optional.empty())).update();
        if (wasOpen) {
            BulkChange.run(sql(BRING_PROBES_FORWARD));
            database.afterCommit(() -> LOG.info(breaker() + " has closed"));
        }
        return wasOpen;
    }

    private String breaker() {
        return "The breaker of " + subscriber.name() + " in "
                + database.environment().id();
    }

    private Sql withGap(String statement, Duration gap) {
        return sql(statement).with("gap_us", TimeUnit.MICROSECONDS.convert(gap));
    }

    private Sql sql(String statement) {
        return database.sql(statement).with("subscriber", subscriber.name());
    }
}
