package no.hendelse.bus.internal.delivery;

import static no.hendelse.bus.internal.delivery.DeliveryRow.AS_READ;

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

    private static final String IS_FREE = """
            (select not paused and resting_until <= statement_timestamp() and pg_try_advisory_xact_lock(hashtextextended(name, :lock)) from eventbus.subscribers where name = :subscriber)""";

    /** The timeouts end a statement that an interrupt cannot. The name lets another node end the transaction if this one freezes. */
    private static final String BACKEND = """
            pg_backend_pid() as backend, now() as backend_since, set_config('application_name', :node, true),
            set_config('statement_timeout', :timeout_ms::text, true), set_config('idle_in_transaction_session_timeout', :idle_ms::text, true)""";

    private static final String CLAIM = SETTLE + "where %s and %s returning %s".formatted(AS_READ, IS_FREE, BACKEND);

    /** It waits for the lock and heeds no pause, since its attempt has begun. */
    private static final String CLAIM_LEASED = SETTLE
            + "where %s and (select true from pg_advisory_xact_lock(hashtextextended(:subscriber, :lock))) returning %s"
                    .formatted(AS_READ, BACKEND);

    /** {@link DeliveryRow#AS_READ} for many. */
    private static final String ALL_AS_READ = """
            position = any (:positions::bigint[]) and subscriber = :subscriber
            and (position, generation, event_seq, since)
                in (select * from unnest(:positions::bigint[], :generations::bigint[], :event_seqs::bigint[], :sinces::text[]::timestamptz[]))""";

    private static final String CLAIM_ALL = """
            with taken as (%s where %s and %s returning position)
            select count(*) as taken, %s from taken""".formatted(SETTLE, ALL_AS_READ, IS_FREE, BACKEND);

    private static final String LEASE_ALL = Database.HOT + """
            with locked as materialized (
                select position from eventbus.outbox_deliveries where %s and %s for no key update skip locked
            ), leased as (
                update eventbus.outbox_deliveries
                set generation = generation + 1, started = true, leased_to = :node,
                    due_at = statement_timestamp() + :lease_ms::bigint * interval '1 millisecond'
                where position = any (:positions::bigint[]) and subscriber = :subscriber
                  and (select count(*) from locked) = cardinality(:positions::bigint[])
                returning position
            )
            select from leased limit 1""".formatted(ALL_AS_READ, IS_FREE);

    private static final String SETTLE_ALL =
            Database.HOT + "with settled as (%s where %s) select".formatted(SETTLE, ALL_AS_READ);

    private static final String RELEASE_ALL = """
            update eventbus.outbox_deliveries set generation = generation + 1, leased_to = null, due_at = statement_timestamp()
            where %s""".formatted(ALL_AS_READ);

    /** This node's own earlier start was ended by an outage, since the node still runs. */
    private static final String LEASE = Database.HOT + """
            update eventbus.outbox_deliveries
            set generation = generation + 1, started = true, leased_to = :node,
                unfinished_starts = array_remove(unfinished_starts, :node) || :node::text,
                due_at = statement_timestamp() + :lease_ms::bigint * interval '1 millisecond'
            where (position, subscriber) = (select position, subscriber from eventbus.outbox_deliveries
                                            where %s and %s for no key update skip locked)
            returning pg_backend_pid() as backend, now() as backend_since, set_config('application_name', :node, true)""".formatted(AS_READ, IS_FREE);

    private static final String TRY_LOCK = "select set_config('application_name', :node, true) where " + IS_FREE;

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
    Optional<Backend> claim(DeliveryRow row) {
        return isOurTurn() ? statement(CLAIM, row).first(Backend::read) : Optional.empty();
    }

    /** Empty if the lease has run out, and another node has taken the delivery. */
    Optional<Backend> claimLeased(DeliveryRow leased) {
        return statement(CLAIM_LEASED, leased).first(Backend::read);
    }

    /** Returns how many it has taken. The caller must roll back if that is only some. */
    int claimAll(List<DeliveryRow> all) {
        if (!isOurTurn()) {
            return 0;
        }
        return statement(CLAIM_ALL, all).first(row -> row.getInt("taken")).orElseThrow();
    }

    /** Leases all of them or none, and returns which. */
    boolean leaseAll(List<DeliveryRow> all, Duration length) {
        return isOurTurn()
                && statement(LEASE_ALL, all).with("lease_ms", length.toMillis()).exists();
    }

    /** Leaves out those whose lease has run out, and that another node has taken. */
    void settleAll(List<DeliveryRow> leased) {
        if (!leased.isEmpty()) {
            statement(SETTLE_ALL, leased).run();
        }
    }

    /** Ends their leases, at no attempt. */
    void releaseAll(List<DeliveryRow> leased) {
        if (!leased.isEmpty()) {
            statement(RELEASE_ALL, leased).update();
        }
    }

    /** Records that an attempt begins. Once that has committed, no other node takes the delivery for that long, and a crash leaves a trace. */
    Optional<Backend> lease(DeliveryRow row, Duration length) {
        return isOurTurn()
                ? statement(LEASE, row).with("lease_ms", length.toMillis()).first(Backend::read)
                : Optional.empty();
    }

    /** No lock is held between a lease and its claim, so the lease stands in for the fence while its node lives. */
    private boolean isOurTurn() {
        // The lock comes first, so that the next statement sees what its last holder committed.
        return !subscriber.isSerial()
                || (!subscriber.hasExternalHandler() && subscriber.pace().isFree())
                || (statement(TRY_LOCK).exists()
                        && !statement(IS_LEASED_ELSEWHERE).exists());
    }

    private Sql statement(String text, List<DeliveryRow> all) {
        return statement(text, all.get(0))
                .withEach("positions", all, DeliveryRow::position)
                .withEach("generations", all, DeliveryRow::generation)
                .withEach("event_seqs", all, DeliveryRow::eventSeq)
                .with("sinces", all.stream().map(row -> row.since().toString()).toList());
    }

    private Sql statement(String text, DeliveryRow row) {
        return row.bind(statement(text)).with("lock", subscriber.isSerial() ? 0L : row.position());
    }

    private Sql statement(String text) {
        return database.sql(text)
                .with("subscriber", subscriber.name())
                .with("lock", 0L)
                .with("node", database.node())
                .with("timeout_ms", subscriber.timeout().plus(BEHIND_WATCHDOG).toMillis())
                // After the watchdog's abort, since not every pool notices a connection that PostgreSQL has ended.
                .with(
                        "idle_ms",
                        subscriber
                                .timeout()
                                .plus(Watchdog.GRACE)
                                .plus(BEHIND_WATCHDOG)
                                .toMillis());
    }
}
