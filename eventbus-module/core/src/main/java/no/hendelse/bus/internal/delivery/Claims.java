package no.hendelse.bus.internal.delivery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventRows;
import org.jspecify.annotations.Nullable;

/** The statements that let a delivery through the order gate, or hold it there. */
final class Claims {
    /** So that the watchdog comes first, and the failure is reported as the timeout that it is. */
    private static final Duration BEHIND_WATCHDOG = Duration.ofSeconds(1);
    /**
     * The first unsettled delivery on a key. Only the gate's index can give this order, and a range keeps the planner
     * from dropping the key out of it. With hot keys it would otherwise expect an early find, and read the whole table.
     */
    private static String firstOnKey(String column, String key, String condition) {
        return """
                select b.%s from eventbus.outbox_deliveries b
                where b.subscriber = :subscriber and b.ordering_key between %2$s and %2$s and b.settled_at is null %3$s
                order by b.ordering_key, b.position limit 1""".formatted(column, key, condition);
    }

    /**
     * With no lease this also settles it: if the handler fails, that is rolled back with the handler's work. The
     * timeouts end a statement that an interrupt cannot, and the name lets another node free the row if this one freezes.
     * The topic is compared because a restored database gives out positions again that old messages still name.
     */
    private static final String CLAIM = """
            with taken as (
                update eventbus.outbox_deliveries d
                set generation = generation + 1, started = true,
                    state      = case when :lease_ms::bigint is null then 'delivered' else state end,
                    attempts   = case when :lease_ms::bigint is null then attempts + 1 else attempts end,
                    settled_at = case when :lease_ms::bigint is null then statement_timestamp() end,
                    due_at     = statement_timestamp() + :lease_ms::bigint * interval '1 millisecond'
                where position = :position and subscriber = :subscriber and generation = :generation
                  and topic = :topic and due_at <= statement_timestamp()
                  and coalesce(position <= (%s), true)
                  and not exists (select from eventbus.subscribers where name = :subscriber and paused)
                returning event_seq, since, ordering_key, replayed_after, attempts + (state <> 'delivered')::int as attempt
            )
            select d.ordering_key, d.replayed_after, d.attempt, e.*,
                   round(extract(epoch from statement_timestamp() - d.since) * 1000) as waited_ms,
                   pg_backend_pid() as backend, now() as backend_since,
                   set_config('application_name', :node, true),
                   set_config('statement_timeout', :timeout_ms::text, true),
                   set_config('idle_in_transaction_session_timeout', :timeout_ms::text, true)
            from taken d,
                 lateral (select id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace, payload
                          from eventbus.outbox_events where seq = d.event_seq offset 0) e""".formatted(firstOnKey("position", "d.ordering_key", ""));

    /** The same for first attempts together, where an earlier one in the batch does not block. A large payload is left out. */
    private static final String CLAIM_ALL = """
            with ready as materialized (
                select d.position, d.ordering_key
                from unnest(:positions::bigint[], :topics::text[]) wanted (position, topic),
                     lateral (select * from eventbus.outbox_deliveries
                              where position = wanted.position and subscriber = :subscriber offset 0) d
                where d.generation = 0 and d.topic = wanted.topic and d.due_at <= statement_timestamp()
                  and not exists (select from eventbus.subscribers where name = :subscriber and paused)
            ), free as materialized (
                select position from ready where coalesce(position < (%s), true)
            ), taken as (
                update eventbus.outbox_deliveries
                set generation = 1, started = true, state = 'delivered', attempts = attempts + 1,
                    settled_at = statement_timestamp(), due_at = null
                where position = any (array(select position from free)) and subscriber = :subscriber and generation = 0
                returning position, event_seq, since, ordering_key, replayed_after, attempts
            )
            select d.position, d.ordering_key, d.replayed_after, d.attempts as attempt, e.*,
                   round(extract(epoch from statement_timestamp() - d.since) * 1000) as waited_ms,
                   pg_backend_pid() as backend, now() as backend_since,
                   (select count(*) from free) = (select count(*) from taken) as whole,
                   (select set_config('application_name', :node, true) || set_config('statement_timeout', :timeout_ms::text, true)
                           || set_config('idle_in_transaction_session_timeout', :timeout_ms::text, true))
            from taken d,
                 lateral (select id, topic, version, key, tenant_id, created_at, correlation_id, causation_id, trace,
                                 case when octet_length(payload) <= 32768 then payload end as payload
                          from eventbus.outbox_events where seq = d.event_seq offset 0) e""".formatted(
                    firstOnKey("position", "ready.ordering_key", "and b.position not in (select position from ready)"));

    private static final String PAYLOAD = "select payload from eventbus.outbox_events where id = :id";

    private static final String SETTLE_LEASED = """
            update eventbus.outbox_deliveries
            set state = 'delivered', generation = generation + 1, attempts = attempts + 1,
                settled_at = statement_timestamp(), due_at = null
            where position = :position and subscriber = :subscriber and generation = :generation
              and state in ('pending', 'failing')
            returning pg_backend_pid() as backend, now() as backend_since, set_config('application_name', :node, true),
                      set_config('statement_timeout', :timeout_ms::text, true),
                      set_config('idle_in_transaction_session_timeout', :timeout_ms::text, true)""";

    /** The lock makes whoever settles the blocker wait for this commit, so that its release sees the held row. */
    private static final String HOLD = """
            update eventbus.outbox_deliveries d
            set state = 'held', generation = generation + 1, due_at = null
            where position = :position and subscriber = :subscriber and generation = :generation
              and state in ('pending', 'failing')
              and (select true from eventbus.outbox_deliveries b
                   where b.subscriber = d.subscriber and b.ordering_key = d.ordering_key
                     and b.position < d.position and b.settled_at is null
                   order by b.position limit 1 for share)""";

    private static final String IS_PAUSED = "select from eventbus.subscribers where name = :subscriber and paused";

    private static final String SEND_AGAIN = """
            update eventbus.outbox_deliveries set unsent = true
            where position = :position and subscriber = :subscriber and generation = :generation
              and state in ('pending', 'failing')""";

    /** As a rule it is not, and asking costs a fraction of an update that finds nothing. */
    private static final String IS_NEXT_HELD = firstOnKey("state = 'held'", ":ordering_key::text", "");

    /** The concatenation keeps the planner on the primary key, and off the partial index over states. */
    private static final String RELEASE_NEXT = """
            update eventbus.outbox_deliveries
            set state = 'pending', generation = generation + 1, due_at = statement_timestamp(), changed_at = statement_timestamp()
            where subscriber = :subscriber and state || '' = 'held'
              and position = any (array(select (%s) from unnest(:ordering_keys::text[]) key))
            returning position, generation, topic""".formatted(firstOnKey("position", "key", ""));

    private final Database database;

    Claims(Database database) {
        this.database = database;
    }

    /** Takes the delivery if it is due and nothing earlier blocks it: for this transaction, or else for a lease. */
    Optional<Claim> claim(Ticket ticket, Duration timeout, @Nullable Duration lease) {
        return ticket.bind(database.sql(CLAIM))
                .with("topic", ticket.topic())
                .with("node", database.node())
                .with("timeout_ms", timeout.plus(BEHIND_WATCHDOG).toMillis())
                .with("lease_ms", lease == null ? null : lease.toMillis())
                .first(this::read);
    }

    /** By position. */
    SortedMap<Long, Claim> claimAll(String subscriber, List<Ticket> tickets, Duration timeout) {
        SortedMap<Long, Claim> taken = new TreeMap<>();
        List<Boolean> whole = database.sql(CLAIM_ALL)
                .with("subscriber", subscriber)
                .with(
                        "positions",
                        tickets.stream().distinct().mapToLong(Ticket::position).toArray())
                .with("topics", tickets.stream().distinct().map(Ticket::topic).toArray(String[]::new))
                .with("node", database.node())
                .with("timeout_ms", timeout.plus(BEHIND_WATCHDOG).toMillis())
                .list(row -> {
                    taken.put(row.getLong("position"), read(row));
                    return row.getBoolean("whole");
                });
        if (whole.contains(false)) {
            // Those behind it have passed the gate on its account.
            throw new IllegalStateException("Another worker has taken a part of the batch");
        }
        return taken;
    }

    String payloadOf(Claim claim) {
        return Objects.requireNonNullElseGet(
                claim.payload(),
                () -> database.sql(PAYLOAD)
                        .with("id", claim.envelope().id())
                        .first(row -> row.getString(1))
                        .orElseThrow());
    }

    private Claim read(ResultSet row) throws SQLException {
        return new Claim(
                EventRows.envelope(row, database.environment()),
                row.getString("payload"),
                row.getString("ordering_key"),
                row.getInt("attempt"),
                row.getInt("attempt") - row.getInt("replayed_after"),
                Duration.ofMillis(Math.max(0, row.getLong("waited_ms"))),
                Claim.Backend.read(row));
    }

    /** Empty if the lease ran out and another worker has taken the delivery. */
    Optional<Claim.Backend> settleLeased(Ticket leased, Duration timeout) {
        return leased.bind(database.sql(SETTLE_LEASED))
                .with("node", database.node())
                .with("timeout_ms", timeout.plus(BEHIND_WATCHDOG).toMillis())
                .first(Claim.Backend::read);
    }

    boolean isPaused(Ticket ticket) {
        return ticket.bind(database.sql(IS_PAUSED)).first(row -> true).isPresent();
    }

    boolean hold(Ticket ticket) {
        return ticket.bind(database.sql(HOLD)).update() == 1;
    }

    /** False if the ticket is a repeat, whose delivery has moved on. */
    boolean sendAgain(Ticket ticket) {
        return ticket.bind(database.sql(SEND_AGAIN)).update() == 1;
    }

    /** Frees the deliveries that settled ones were holding. */
    List<Ticket> releaseNext(String subscriber, Collection<Claim> settled) {

        return database.sql(RELEASE_NEXT)
                .with("subscriber", subscriber)
                .with(
                        "ordering_keys",
                        settled.stream().map(Claim::orderingKey).distinct().toArray(String[]::new))
                .list(row -> new Ticket(
                        subscriber, row.getLong("position"), row.getInt("generation"), row.getString("topic")));
    }

    Optional<Ticket> releaseNext(String subscriber, Claim settled) {
        return database.sql(IS_NEXT_HELD)
                .with("subscriber", subscriber)
                .with("ordering_key", settled.orderingKey())
                .first(row -> row.getBoolean(1))
                .filter(held -> held)
                .flatMap(held ->
                        releaseNext(subscriber, List.of(settled)).stream().findFirst());
    }
}
