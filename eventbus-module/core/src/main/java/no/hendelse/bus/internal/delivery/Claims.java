package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * The statements that take a delivery for an attempt. Each takes a lock that lasts until the commit. A serial subscriber
 * has one lock for all its deliveries, which is the fence that keeps two nodes from running it side by side.
 */
final class Claims {
    /** So that the watchdog comes first, and the failure is reported as the timeout that it is. */
    private static final Duration BEHIND_WATCHDOG = Duration.ofSeconds(1);

    /** If the handler fails, this is rolled back with the handler's work. */
    private static final String SETTLE = """
            update eventbus.outbox_deliveries
            set state = 'delivered', generation = generation + 1, attempts = attempts + 1, settled_at = statement_timestamp(),
                due_at = null, leased_to = null, unfinished_starts = null
            """;

    private static final String AS_READ =
            "position = :position and subscriber = :subscriber and generation = :generation and event_seq = :event_seq and since = :since";

    private static final String IS_FREE = """
            (select not paused and resting_until <= statement_timestamp() and pg_try_advisory_xact_lock(hashtextextended(name, :lock)) from eventbus.subscribers where name = :subscriber)""";

    /** The timeouts end a statement that an interrupt cannot. The name lets another node end the transaction if this one freezes. */
    private static final String BACKEND = """
            pg_backend_pid() as backend, now() as backend_since, set_config('application_name', :node, true),
            set_config('statement_timeout', :timeout_ms, true), set_config('idle_in_transaction_session_timeout', :timeout_ms, true)""";

    private static final String CLAIM = SETTLE + "where %s and %s returning %s".formatted(AS_READ, IS_FREE, BACKEND);

    /** It waits for the lock and heeds no pause, since its attempt has begun. */
    private static final String CLAIM_LEASED = SETTLE
            + "where %s and (select true from pg_advisory_xact_lock(hashtextextended(:subscriber, :lock))) returning %s"
                    .formatted(AS_READ, BACKEND);

    private static final String CLAIM_ALL = """
            with taken as (
                %s where position = any (:positions::bigint[]) and subscriber = :subscriber and %s
                  and (position, generation, event_seq, since)
                      in (select * from unnest(:positions::bigint[], :generations::int[], :event_seqs::bigint[], :sinces::text[]::timestamptz[]))
                returning position
            )
            select count(*) as taken, %s from taken""".formatted(SETTLE, IS_FREE, BACKEND);

    /** This node's own earlier start was ended by an outage, since the node still runs. */
    private static final String LEASE = Database.HOT + """
            update eventbus.outbox_deliveries
            set generation = generation + 1, started = true, leased_to = :node,
                unfinished_starts = array_remove(unfinished_starts, :node) || :node::text,
                due_at = statement_timestamp() + :lease_ms::bigint * interval '1 millisecond'
            where (position, subscriber) = (select position, subscriber from eventbus.outbox_deliveries
                                            where %s and %s for no key update skip locked)
            returning pg_backend_pid() as backend, now() as backend_since, set_config('application_name', :node, true)""".formatted(AS_READ, IS_FREE);

    private static final String TRY_LOCK = "select " + IS_FREE + ", set_config('application_name', :node, true)";

    private static final String IS_LEASED_ELSEWHERE = """
            select from eventbus.outbox_deliveries
            where subscriber = :subscriber and leased_to <> :node and leased_to in (select id from eventbus.nodes)
              and due_at > statement_timestamp()""";

    private final Database database;
    private final SubscriberModel subscriber;

    Claims(Database database, SubscriberModel subscriber) {
        this.database = database;
        this.subscriber = subscriber;
    }

    /** Takes the delivery for the caller's transaction, unless it has changed, is paused, or another node has it. */
    Optional<Backend> claim(Due due) {
        return isOurTurn() ? statement(CLAIM, due).first(Backend::read) : Optional.empty();
    }

    /** Empty if the lease has run out, and another node has taken the delivery. */
    Optional<Backend> claimLeased(Due leased) {
        return statement(CLAIM_LEASED, leased).first(Backend::read);
    }

    /** Returns how many it has taken. The caller must roll back if that is only some. */
    int claimAll(List<Due> all) {
        if (!isOurTurn()) {
            return 0;
        }
        return statement(CLAIM_ALL, all.get(0))
                .with("positions", all.stream().mapToLong(Due::position).toArray())
                .with("generations", all.stream().mapToInt(Due::generation).toArray())
                .with("event_seqs", all.stream().mapToLong(Due::eventSeq).toArray())
                .with("sinces", all.stream().map(due -> due.since().toString()).toArray(String[]::new))
                .first(row -> row.getInt("taken"))
                .orElseThrow();
    }

    /** Commits that an attempt begins. No other node takes the delivery for that long, and a crash leaves a trace. */
    Optional<Backend> lease(Due due, Duration length) {
        return database.inBareTransaction(() -> isOurTurn()
                ? statement(LEASE, due).with("lease_ms", length.toMillis()).first(Backend::read)
                : Optional.empty());
    }

    /** An external handler holds no lock during its call, so its lease stands in for the fence while its node lives. */
    private boolean isOurTurn() {
        if (!subscriber.isSerial() || !subscriber.hasExternalHandler()) {
            return true;
        }
        // The lock comes first, so that the next statement sees what its last holder committed.
        return database.sql(TRY_LOCK)
                        .with("subscriber", subscriber.name())
                        .with("lock", 0L)
                        .with("node", database.node())
                        .first(row -> row.getBoolean(1))
                        .orElse(false)
                && database.sql(IS_LEASED_ELSEWHERE)
                        .with("subscriber", subscriber.name())
                        .with("node", database.node())
                        .first(row -> true)
                        .isEmpty();
    }

    /** Call it after the handler, so that the check comes after whatever that has left for the commit, such as JPA's flush. */
    void checkAtCommit() {
        database.beforeCommit(database::requireAlive);
    }

    private Sql statement(String text, Due due) {
        return due.bind(database.sql(text), subscriber)
                .with("lock", subscriber.isSerial() ? 0L : due.position())
                .with("node", database.node())
                .with(
                        "timeout_ms",
                        String.valueOf(
                                subscriber.timeout().plus(BEHIND_WATCHDOG).toMillis()));
    }
}
