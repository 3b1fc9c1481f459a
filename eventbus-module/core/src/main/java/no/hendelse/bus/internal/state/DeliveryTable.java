package no.hendelse.bus.internal.state;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * The only class that writes {@code outbox_deliveries}. It has one statement for each arrow of the state diagram in
 * docs/architecture.md, and each method works in the caller's transaction.
 *
 * <p>Every change raises the delivery's generation. A lane that has read an earlier generation can then claim nothing.
 * {@code state || ''} keeps the planner on the primary key, and off the partial index on the state.
 */
public final class DeliveryTable {
    private static final String UPDATE = "update eventbus.outbox_deliveries set generation = generation + 1, ";
    private static final String AFTER_WAIT = "statement_timestamp() + :wait_ms::bigint * interval '1 millisecond'";

    /** The ordering key of the event {@code e} for the subscriber {@code s}. */
    public static final String ORDERING_KEY =
            "eventbus.ordering_key(s.name, s.order_per_topic, e.topic, e.key, e.came_by)";

    private static final String OWN_ORDERING_KEY =
            "(select %s from eventbus.outbox_events e, eventbus.subscribers s where e.seq = event_seq and s.name = subscriber)"
                    .formatted(ORDERING_KEY);

    // To pending.

    /** A part of the relay's statement. A new delivery is due at once, whatever the clock does. */
    public static final String MAKE = """
            insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, generation, due_at, since)
            select position, name, seq, topic, ordering_key, generation, '-infinity', since from addressed where name is not null""";

    /** The new deliveries go at the tail, in the order that the events had. An event that is still on its way is skipped. */
    private static final String BACKFILL = """
            insert into eventbus.outbox_deliveries (position, subscriber, event_seq, topic, ordering_key, due_at, run, event_position)
            select nextval('eventbus.positions'), name, seq, topic, ordering_key, '-infinity', :run,
                   (:positions::bigint[])[array_position(:seqs::bigint[], seq)]
            from (select s.name, e.seq, e.topic, %s as ordering_key
                  from eventbus.outbox_events e join eventbus.subscribers s on s.name = :subscriber
                  where e.seq = any (:seqs::bigint[])
                    and not exists (select from eventbus.outbox_deliveries d
                                    where d.event_seq = e.seq and d.subscriber = s.name and d.state not in ('delivered', 'discarded'))
                  order by array_position(:seqs::bigint[], e.seq)
                  for key share of e) ordered
            returning position""".formatted(ORDERING_KEY);

    /** Each delivery starts anew at its event's own position, ahead of all later ones. It is touched, so that the gate sees it. */
    private static final String REBUILD = """
            with forgotten as (
                delete from eventbus.failed_attempts where position = any (:positions::bigint[]) and subscriber = :subscriber
            )
            insert into eventbus.outbox_deliveries as d
                (position, subscriber, event_seq, topic, ordering_key, due_at, run, event_position, generation)
            select position, s.name, seq, e.topic, %s, '-infinity', :run, position, 1
            from unnest(:positions::bigint[], :seqs::bigint[]) next (position, seq)
            join eventbus.outbox_events e using (seq) join eventbus.subscribers s on s.name = :subscriber
            on conflict (position, subscriber) do update
            set state = 'pending', generation = d.generation + 1, ordering_key = excluded.ordering_key, due_at = excluded.due_at,
                run = :run, event_position = d.position, since = excluded.since, changed_at = excluded.changed_at,
                attempts = 0, replayed_after = 0, settled_at = null, discard_reason = null, died_at = null, alarmed = false,
                last_error = null, cause = null, queued_in = null, leased_to = null, unfinished_starts = null,
                throttled_ms = 0, probed = false, first_died_at = null
            returning position""".formatted(ORDERING_KEY);

    /** The retry schedule starts anew. A delivery that died with no handler had given up its ordering key, and gets it back. */
    private static final String REVIVE = UPDATE + """
            state = 'pending', replayed_after = attempts, probed = false, run = :run::bigint, queued_in = null,
                due_at = statement_timestamp(), changed_at = statement_timestamp(), alarmed = false,
                first_died_at = coalesce(first_died_at, died_at), died_at = null, settled_at = null, discard_reason = null, ordering_key = %s
            where subscriber = :subscriber and\s""".formatted(OWN_ORDERING_KEY);

    private static final String REPLAY = REVIVE + """
            state || '' = 'dead' and position in (
                select position from eventbus.outbox_deliveries
                where position = any (:positions::bigint[]) and subscriber = :subscriber order by position for no key update)
            returning position""";

    private static final String UNDO_DISCARD = REVIVE + """
            state || '' = 'discarded'
              and position = (select max(d.position) from eventbus.outbox_deliveries d join eventbus.outbox_events e on e.seq = d.event_seq
                              where e.id = :id and d.subscriber = :subscriber)""";

    // Between pending and held.

    private static final String HOLD =
            UPDATE + "state = 'held', due_at = null, leased_to = null where " + DeliveryRow.ALL_AS_READ;

    private static final String RELEASE = UPDATE
            + "state = 'pending', due_at = statement_timestamp(), changed_at = statement_timestamp() where state || '' = 'held' and ";

    /** The held deliveries at the front of each key, many at a time. */
    private static final String RELEASE_KEYS = RELEASE + """
            subscriber = :subscriber and position = any (array(
                select position
                from unnest(:keys::text[]) key,
                     lateral (select position, bool_and(state = 'held') over (order by position) as free
                              from (select position, state from eventbus.outbox_deliveries
                                    where subscriber = :subscriber and ordering_key between key and key
                                      and settled_at is null and generation > 0
                                    order by ordering_key, position limit :limit) first) front
                where free))
            returning position""";

    private static final String RELEASE_FOR_LANE = Database.HOT + RELEASE_KEYS;

    /**
     * Looks at the first held delivery on each of the next keys. Only that one can lack a blocker, since it blocks the others,
     * and its lane frees those. A change of the subscriber's order can leave held deliveries with no key, which nothing blocks.
     */
    private static final String RELEASE_UNBLOCKED = """
            with recursive keys (name, key, n) as (
                select :subscriber::text collate "C", :key::text collate "C", 0
                union all
                select next.*, n + 1
                from keys, lateral (select subscriber, coalesce(ordering_key, '') from eventbus.outbox_deliveries
                                    where state = 'held' and (subscriber, coalesce(ordering_key, '')) > (name, key)
                                    order by 1, 2 limit 1) next
                where n < :limit
            ), unblocked as materialized (
                select first.position, name
                from keys, lateral (select position, ordering_key from eventbus.outbox_deliveries
                                    where state = 'held' and subscriber = name and coalesce(ordering_key, '') between key and key
                                    order by coalesce(ordering_key, ''), position limit case key when '' then 1000 else 1 end) first
                where n > 0 and not exists (select from eventbus.outbox_deliveries b
                                            where b.subscriber = name and b.ordering_key = first.ordering_key
                                              and b.position < first.position and b.settled_at is null and b.generation > 0 offset 0)
            ), released as (
                %s position = any (array(select position from unblocked)) and (position, subscriber) in (table unblocked) returning 1
            )
            select name, key, n = :limit as more, (select count(*) from released) as released from keys order by n desc limit 1""".formatted(RELEASE);

    // Tenants' turns. Neither statement changes the state.

    /** So few that their locks last only milliseconds, since cancelling a job takes a longer lock for a handler's. */
    private static final int MOST_DEFERRED = 1000;

    /** A recalled delivery is not deferred again, or it might never run. Nor is one whose claim has left a trace in {@code xmax}. */
    private static final String DEFER = Database.HOT + """
            with deferred as (
                %s due_at = 'infinity', turn = (select coalesce(tenant_id, '') from eventbus.outbox_events where seq = event_seq)
                where subscriber = :subscriber and position = any (array(
                    select position from eventbus.outbox_deliveries
                    where subscriber between :subscriber and :subscriber and %s and position >= :from
                      and not %s and position <> all (:busy::bigint[]) and leased_to is null and (xmax = '0' or xmax = xmin)
                    order by subscriber, position limit :limit for no key update skip locked))
                returning position
            )
            select max(position) from deferred having count(*) = :limit""".formatted(UPDATE, DueTime.HAS_COME, DueTime.IS_RECALLED);

    private static final String RECALL = UPDATE + """
            due_at = 'epoch' where subscriber = :subscriber and position = any (array(
                select position
                from unnest(:tenants::text[]) tenant,
                     lateral (select position from eventbus.outbox_deliveries
                              where subscriber = :subscriber and %s and turn between tenant and tenant and position <= :last
                              order by turn, position limit :limit for no key update skip locked) first))
            returning position""".formatted(DueTime.IS_DEFERRED);

    // An attempt.

    /**
     * Begins a claim's transaction. The timeouts end a statement that an interrupt cannot. The name lets another node end the
     * transaction if this node freezes. PostgreSQL would plan each claim anew, which takes twice as long as running it.
     */
    private static final String PREPARE = Database.BEGIN + """
            select set_config('application_name', :node, true), set_config('statement_timeout', :statement_ms::text, true),
                   set_config('idle_in_transaction_session_timeout', :idle_ms::text, true),
                   set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true);
            """;

    /** What a claim returns. It gives the planner its usual settings back, for the handler's statements. */
    private static final String SESSION =
            "pg_backend_pid() as pid, now() as began, set_config('plan_cache_mode', null, true), set_config('enable_seqscan', null, true)";

    private static final String DELIVER = UPDATE + """
            state = 'delivered', attempts = attempts + 1, settled_at = statement_timestamp(),
                due_at = null, leased_to = null, unfinished_starts = null
            where\s""";

    private static final String DELIVER_ALL = "with taken as (" + DELIVER + DeliveryRow.ALL_AS_READ
            + " and %s returning position) select count(*) as taken, %s from taken";

    /** The same as {@link #CLAIM_ALL} without the arrays, for the most frequent statement of all. */
    private static final String CLAIM_ONE =
            DELIVER + "%s and %s returning 1 as taken, %s".formatted(DeliveryRow.ONE_AS_READ, Locks.MAY_BEGIN, SESSION);

    private static final String CLAIM_ALL = DELIVER_ALL.formatted(Locks.MAY_BEGIN, SESSION);

    private static final List<String> CLAIMS = List.of(PREPARE + CLAIM_ONE, PREPARE + CLAIM_ALL);

    private static final List<String> CLAIMS_BESIDE_LEASES =
            List.of(PREPARE + Locks.TAKE_FIRST + CLAIM_ONE, PREPARE + Locks.TAKE_FIRST + CLAIM_ALL);

    /** It heeds no pause, since the attempt has begun already. */
    private static final String CLAIM_LEASED = PREPARE + DELIVER_ALL.formatted(Locks.MAY_GO_ON, SESSION);

    /** This node's own earlier start is not counted as unfinished: the node still runs, so an outage ended that start. */
    private static final String LEASE = Database.HOT
            + Locks.TAKE_FIRST
            + """
            with locked as materialized (
                select position from eventbus.outbox_deliveries where %s and %s for no key update skip locked
            ), taken as (
                %s started = true, leased_to = :node, due_at = %s,
                    unfinished_starts = array_remove(unfinished_starts, :node) || :node::text
                where position = any (:positions::bigint[]) and subscriber = :subscriber
                  and (select count(*) from locked) = cardinality(:positions::bigint[])
                returning position
            )
            select count(*) as taken, pg_backend_pid() as pid, now() as began, set_config('application_name', :node, true) from taken""".formatted(DeliveryRow.ALL_AS_READ, Locks.MAY_BEGIN, UPDATE, AFTER_WAIT);

    private static final String LOCK =
            "select from eventbus.outbox_deliveries where %s order by position for no key update"
                    .formatted(DeliveryRow.ALL_AS_READ);

    private static final String POSTPONE = UPDATE + """
            leased_to = null, unfinished_starts = array_remove(unfinished_starts, :node), due_at = %s,
                throttled_ms = throttled_ms + :throttled_ms, probed = probed or :probed
            where %s""".formatted(AFTER_WAIT, DeliveryRow.ALL_AS_READ);

    /** A job that a subscriber has made for itself always keeps its key, which none of the subscriber's events share. */
    private static final String FAIL = """
            with failed as (
                %s state = case when :wait_ms::bigint is null then 'dead' else 'failing' end,
                    died_at = case when :wait_ms::bigint is null then statement_timestamp() end, due_at = %s,
                    changed_at = case when state = 'failing' then changed_at else statement_timestamp() end,
                    ordering_key = case when :holds_key or subscriber = (select came_by from eventbus.outbox_events where seq = event_seq)
                                        then ordering_key end,
                    attempts = attempts + 1, last_error = :error, cause = eventbus.cause_of(subscriber, :error),
                    leased_to = null, unfinished_starts = null, throttled_ms = 0, probed = :probed
                where %s
                returning position, subscriber, attempts
            )
            insert into eventbus.failed_attempts (position, subscriber, attempt, error, stack_trace)
            select position, subscriber, attempts, :error, :stack_trace from failed""".formatted(UPDATE, AFTER_WAIT, DeliveryRow.ONE_AS_READ);

    // What operators and the bus's upkeep do.

    private static final String DUE_NOW = "generation = generation + 1, due_at = statement_timestamp()";
    private static final String RETRY =
            BulkChange.ofUnlocked(Scope.WAITING_FOR_RETRY, DUE_NOW + ", retried_at = statement_timestamp()");

    private static final String RETRY_PROBES = BulkChange.ofUnlocked(
            "(select * from eventbus.outbox_deliveries where state = 'failing' and subscriber = :subscriber and probed and leased_to is null) probes",
            DUE_NOW);

    private static final String DISCARD =
            "generation = generation + 1, state = 'discarded', due_at = null, leased_to = null, settled_at = statement_timestamp(), discard_reason = :reason";

    private static final String DISCARD_DEAD = BulkChange.of(Scope.NOT_QUEUED, DISCARD);
    private static final String DISCARD_FAILING = BulkChange.ofUnlocked(Scope.WAITING_FOR_RETRY, DISCARD);

    private static final String UNSETTLED =
            "eventbus.outbox_deliveries where subscriber = :subscriber and topic = any (:topics::text[]) and settled_at is null";

    /** It takes a delivery whatever its generation has become, and so repeats until it finds none. */
    private static final String DISCARD_UNSETTLED = """
            update eventbus.outbox_deliveries set %s
            where (position, subscriber) in (select position, subscriber from %s limit 20000 for no key update)
            returning event_seq""".formatted(DISCARD, UNSETTLED);

    /** A leased delivery keeps its generation, or its attempt could not settle. */
    private static final String RENEW = BulkChange.of(
            "(select * from " + UNSETTLED + ") unsettled",
            "generation = generation + (leased_to is null)::int, ordering_key = " + OWN_ORDERING_KEY);

    private static final String ERASE_ERRORS = """
            update eventbus.outbox_deliveries
            set last_error = case when last_error is not null then :gone end,
                generation = generation + (due_at is not null and (leased_to is null or due_at <= clock_timestamp()))::int
            where event_seq = any (:seqs::bigint[]) and (due_at is not null or last_error <> :gone)""";

    /**
     * Both names have a delivery of an event if a build has run with the new name and no {@code formerly}. The new name's stays,
     * unless that one is untouched or the former name has handled the event.
     */
    private static final String DROP_NEEDLESS_TWINS = """
            delete from eventbus.outbox_deliveries d
            where subscriber = :successor and settled_at is null
              and exists (select from eventbus.outbox_deliveries twin
                          where twin.position = d.position and twin.subscriber = :former and d.run is null
                            and (twin.state = 'delivered' or d.generation = 0 and twin.settled_at is null))""";

    /** The former name's delivery gives way to a twin, unless the former name's is a rebuild's. */
    private static final String RENAME_UNSETTLED = """
            delete from eventbus.outbox_deliveries d
            where subscriber = :successor
              and position in (select position from eventbus.outbox_deliveries
                               where subscriber = :former and settled_at is null and event_position = position);
            delete from eventbus.outbox_deliveries d
            where subscriber = :former and settled_at is null and event_position is null
              and exists (select from eventbus.outbox_deliveries twin where twin.event_seq = d.event_seq and twin.subscriber = :successor);
            %s subscriber = :successor, cause = eventbus.cause_of(:successor, last_error) where subscriber = :former and settled_at is null""".formatted(UPDATE);

    private static final String RENAME_SETTLED = """
            with step as materialized (
                select position, exists (select from eventbus.outbox_deliveries where position = d.position and subscriber = :successor) as has_twin
                from eventbus.outbox_deliveries d where subscriber = :former and settled_at is not null
                order by subscriber, topic, position limit :limit for update skip locked
            ), dropped as (
                delete from eventbus.outbox_deliveries where subscriber = :former and position = any (array(select position from step where has_twin))
            ), moved as (
                %s subscriber = :successor, cause = eventbus.cause_of(:successor, last_error)
                where subscriber = :former and position = any (array(select position from step where not has_twin))
            )
            select count(*) from step""".formatted(UPDATE);

    private static final String QUEUE = BulkChange.of(Scope.NOT_QUEUED, "queued_in = :run");

    private static final String MARK_ALARMED = """
            update eventbus.outbox_deliveries set alarmed = true where position = :position and subscriber = :subscriber and died_at = :died_at""";

    /** A part of a statement that has listed the {@code deliveries}. One whose handler is running is locked, and stays. */
    public static final String DELETE_UNLOCKED = """
            delete from eventbus.outbox_deliveries where (position, subscriber) in (
                select position, subscriber from eventbus.outbox_deliveries
                where (position, subscriber) in (select * from deliveries) for update skip locked)
            returning position, subscriber""";

    private final Database database;

    /**
     * Who makes an attempt.
     *
     * @param statementTimeout how long PostgreSQL lets a statement of the attempt run
     * @param idleTimeout how long PostgreSQL lets the attempt's transaction stand idle
     */
    public record Claimant(boolean serial, boolean usesLeases, Duration statementTimeout, Duration idleTimeout) {}

    /** How many deliveries a statement has taken, and the session that now holds them. */
    public record Taken(int count, DatabaseSession session) {}

    /** The last key that {@link #releaseUnblocked} has checked, and how many deliveries that step has freed. */
    public record Checked(String subscriber, String key, int released) {
        public static final Checked NONE = new Checked("", "", 0);

        /** Whether the step has reached the last key, so that the next begins with the first. */
        public boolean isAll() {
            return subscriber.isEmpty();
        }
    }

    /** A stored event that a run hands over. */
    public record Logged(long position, long seq) {}

    public DeliveryTable(Database database) {
        this.database = database;
    }

    /**
     * Marks deliveries as delivered, as the first statement of their handler's transaction. If the handler fails, the mark
     * rolls back with the handler's work. A delivery is not taken if it has changed, is paused, or runs on another node.
     */
    public Optional<Taken> claim(Claimant claimant, List<DeliveryRow> rows) {
        Sql sql = database.sql((claimant.usesLeases() ? CLAIMS_BESIDE_LEASES : CLAIMS).get(rows.size() == 1 ? 0 : 1));
        return take(claimant, rows, rows.size() == 1 ? rows.get(0).bind(sql) : DeliveryRow.bindAll(rows, sql));
    }

    /** Records that an attempt begins, for all the deliveries or none. No other node takes them for this long, and a crash leaves a trace. */
    public Optional<Taken> lease(Claimant claimant, List<DeliveryRow> rows, Duration length) {
        return take(
                claimant, rows, DeliveryRow.bindAll(rows, database.sql(LEASE)).with("wait_ms", length.toMillis()));
    }

    /** A delivery is not taken if its lease has run out and another node has taken it. */
    public Optional<Taken> claimLeased(Claimant claimant, List<DeliveryRow> leased, boolean called) {
        return take(
                claimant,
                leased,
                DeliveryRow.bindAll(leased, database.sql(CLAIM_LEASED)).with("called", called));
    }

    private Optional<Taken> take(Claimant claimant, List<DeliveryRow> rows, Sql statement) {
        return statement
                .with("node", database.node())
                .with("serial", claimant.serial())
                .with("fence", claimant.serial() ? 0L : rows.get(0).position())
                .with("statement_ms", claimant.statementTimeout().toMillis())
                .with("idle_ms", claimant.idleTimeout().toMillis())
                .first(row -> new Taken(
                        row.getInt("taken"), new DatabaseSession(row.getInt("pid"), Sql.instant(row, "began"))))
                .filter(taken -> taken.count() > 0);
    }

    /** Ends an attempt without counting it, and makes the deliveries due after the wait. */
    public void postpone(List<DeliveryRow> rows, Duration wait, boolean throttled, boolean probed) {
        DeliveryRow.bindAll(rows, database.sql(POSTPONE))
                .with("node", database.node())
                .with("wait_ms", wait.toMillis())
                .with("throttled_ms", throttled ? wait.toMillis() : 0)
                .with("probed", probed)
                .update();
    }

    /** Counts a failed attempt. With no wait the delivery is dead. Returns false if the delivery has changed meanwhile. */
    public boolean fail(DeliveryRow row, ErrorText error, Optional<Duration> wait, boolean holdsKey, boolean probed) {
        Sql statement = row.bind(database.sql(FAIL))
                .with("wait_ms", wait.map(Duration::toMillis).orElse(null))
                .with("holds_key", holdsKey)
                .with("probed", probed)
                .with("error", error.summary())
                .with("stack_trace", error.stackTrace());
        return statement.update() == 1;
    }

    public void lock(List<DeliveryRow> rows) {
        DeliveryRow.bindAll(rows, database.sql(LOCK)).run();
    }

    public void hold(List<DeliveryRow> blocked) {
        DeliveryRow.bindAll(blocked, database.sql(HOLD)).update();
    }

    /** Frees up to {@code limit} deliveries on each key that nothing blocks any more, and returns their positions. */
    public List<Long> release(String subscriber, Set<String> keys, int limit) {
        return sql(RELEASE_FOR_LANE, subscriber)
                .with("keys", keys)
                .with("limit", limit)
                .list(row -> row.getLong(1));
    }

    /** Frees the first delivery on a key if nothing blocks it any more. It changes no setting, so it may run in a host's transaction. */
    public void releaseFirst(String subscriber, String key) {
        sql(RELEASE_KEYS, subscriber)
                .with("keys", List.of(key))
                .with("limit", 1)
                .run();
    }

    /** Goes on through the keys that have held deliveries, and frees the first delivery on each that nothing blocks any more. */
    public Checked releaseUnblocked(Checked before, int keys) {
        return sql(RELEASE_UNBLOCKED, before.subscriber())
                .with("key", before.key())
                .with("limit", keys)
                .first(row -> row.getBoolean("more")
                        ? new Checked(row.getString("name"), row.getString("key"), row.getInt("released"))
                        : new Checked("", "", row.getInt("released")))
                .orElseThrow();
    }

    /**
     * Takes due deliveries out of the order that lanes read in, except the busy ones, until {@link #recall} puts them back.
     * Returns the last position that it has reached, if there may be more.
     */
    public OptionalLong defer(String subscriber, long from, List<Long> busy) {
        return sql(DEFER, subscriber)
                .with("from", from)
                .withEach("busy", busy, position -> position)
                .with("limit", MOST_DEFERRED)
                .first(row -> OptionalLong.of(row.getLong(1)))
                .orElse(OptionalLong.empty());
    }

    /** Makes the first deferred deliveries of each tenant due, up to the position {@code last}, and returns their positions. */
    public List<Long> recall(String subscriber, Collection<String> tenants, int each, long last) {
        return sql(RECALL, subscriber)
                .with("tenants", tenants)
                .with("limit", each)
                .with("last", last)
                .list(row -> row.getLong(1));
    }

    /** Reserves dead letters for a replay, and returns how many. */
    public long queue(Scope scope, long run) {
        return BulkChange.run(scope.bind(database.sql(QUEUE)).with("run", run), events -> {});
    }

    /** Returns the positions of the deliveries that are pending now, as the next two methods do. */
    public List<Long> replay(String subscriber, long run, List<Logged> events) {
        return handOver(REPLAY, subscriber, run, events);
    }

    public List<Long> backfill(String subscriber, long run, List<Logged> events) {
        return handOver(BACKFILL, subscriber, run, events);
    }

    public List<Long> rebuild(String subscriber, long run, List<Logged> events) {
        return handOver(REBUILD, subscriber, run, events);
    }

    private List<Long> handOver(String statement, String subscriber, long run, List<Logged> events) {
        return sql(statement, subscriber)
                .with("run", run)
                .withEach("positions", events, Logged::position)
                .withEach("seqs", events, Logged::seq)
                .list(row -> row.getLong(1));
    }

    /** Makes failing deliveries due now, except those that are running, and returns how many. */
    public long retry(Scope scope) {
        return BulkChange.run(scope.bind(database.sql(RETRY)), events -> {});
    }

    /** Makes the deliveries due now whose last failure was a breaker's probe. */
    public void retryProbes(String subscriber) {
        BulkChange.run(sql(RETRY_PROBES, subscriber), events -> {});
    }

    /**
     * Discards the dead letters in scope, or the failing deliveries that are not running, and returns how many.
     *
     * @param afterStep gets the {@code seq} of their events, some at a time
     */
    public long discard(Scope scope, boolean failing, String reason, Consumer<List<Long>> afterStep) {
        return BulkChange.run(
                scope.bind(database.sql(failing ? DISCARD_FAILING : DISCARD_DEAD))
                        .with("reason", reason),
                afterStep);
    }

    /** Discards all of a subscriber's unsettled deliveries on some topics, and returns how many. It waits for handlers' transactions. */
    public int discardUnsettled(String subscriber, List<String> topics, String reason, Consumer<List<Long>> afterStep) {
        Sql step = sql(DISCARD_UNSETTLED, subscriber).with("topics", topics).with("reason", reason);
        int discarded = 0;
        List<Long> events;
        do {
            events = step.list(row -> row.getLong(1));
            afterStep.accept(events);
            discarded += events.size();
        } while (!events.isEmpty());
        return discarded;
    }

    /** Makes an event's last delivery pending again, if that delivery is discarded. */
    public void undoDiscard(String subscriber, String eventId) {
        sql(UNDO_DISCARD, subscriber).with("id", eventId).with("run", null).update();
    }

    /** Gives the unsettled deliveries on these topics the subscriber's ordering key, and voids what lanes have read of them. */
    public void renew(String subscriber, Collection<String> topics) {
        BulkChange.run(sql(RENEW, subscriber).with("topics", topics), events -> {});
    }

    /** Replaces the errors of these events' deliveries, and voids the claim of a lane that has read an event's old payload. */
    public void eraseErrors(Collection<Long> seqs, String replacement) {
        database.sql(ERASE_ERRORS)
                .withEach("seqs", seqs, seq -> seq)
                .with("gone", replacement)
                .update();
    }

    /** Goes before {@link #renameUnsettled}. It deletes the successor's deliveries of events that the former name has got further with. */
    public void dropNeedlessTwins(String former, String successor) {
        database.sql(DROP_NEEDLESS_TWINS)
                .with("former", former)
                .with("successor", successor)
                .update();
    }

    /** Gives a subscriber's unsettled deliveries to its successor, which ends with one delivery of each event. */
    public void renameUnsettled(String former, String successor) {
        database.sql(RENAME_UNSETTLED)
                .with("former", former)
                .with("successor", successor)
                .run();
    }

    /** Does the same for some of its settled deliveries, and returns how many. */
    public long renameSettled(String former, String successor, int limit) {
        return database.sql(RENAME_SETTLED)
                .with("former", former)
                .with("successor", successor)
                .with("limit", limit)
                .number();
    }

    public void markAlarmed(String subscriber, long position, Instant diedAt) {
        sql(MARK_ALARMED, subscriber)
                .with("position", position)
                .with("died_at", diedAt)
                .update();
    }

    private Sql sql(String statement, String subscriber) {
        return database.sql(statement).with("subscriber", subscriber);
    }
}
