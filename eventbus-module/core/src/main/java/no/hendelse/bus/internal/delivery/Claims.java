package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventRows;
import org.jspecify.annotations.Nullable;

/** The statements that let a delivery through the order gate, or hold it there. */
final class Claims {
    /** So that the watchdog comes first, and the failure is reported as the timeout that it is. */
    private static final Duration BEHIND_WATCHDOG = Duration.ofSeconds(1);
    /**
     * With no lease this also settles it: if the handler fails, that is rolled back with the handler's work. The
     * timeouts end a statement that an interrupt cannot, and the name lets another node free the row if this one freezes.
     * The topic is compared because a restored database gives out positions again that old messages still name.
     */
    private static final String CLAIM = """
            update eventbus.outbox_deliveries d
            set generation = d.generation + 1, started = true,
                state      = case when :lease_ms::bigint is null then 'delivered' else d.state end,
                attempts   = case when :lease_ms::bigint is null then d.attempts + 1 else d.attempts end,
                settled_at = case when :lease_ms::bigint is null then statement_timestamp() end,
                due_at     = statement_timestamp() + :lease_ms::bigint * interval '1 millisecond'
            from eventbus.outbox_events e
            where d.position = :position and d.subscriber = :subscriber and d.generation = :generation
              and d.topic = :topic and d.state in ('pending', 'failing') and d.due_at <= statement_timestamp()
              and not exists (select from eventbus.outbox_deliveries b
                              where b.subscriber = d.subscriber and b.ordering_key = d.ordering_key
                                and b.position < d.position and b.settled_at is null)
              and not exists (select from eventbus.subscribers where name = :subscriber and paused)
              and e.seq = d.event_seq
            returning e.id, e.topic, e.version, e.key, e.tenant_id, e.created_at, e.correlation_id, e.causation_id,
                      e.payload, e.trace, round(extract(epoch from statement_timestamp() - d.since) * 1000) as waited_ms,
                      d.ordering_key, d.replayed_after, pg_backend_pid() as backend, now() as backend_since,
                      case when d.state = 'delivered' then d.attempts else d.attempts + 1 end as attempt,
                      set_config('application_name', :node, true),
                      set_config('statement_timeout', :timeout_ms::text, true),
                      set_config('idle_in_transaction_session_timeout', :timeout_ms::text, true)""";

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

    /** The concatenation keeps the planner on the primary key, and off the partial index over states. */
    private static final String RELEASE_NEXT = """
            update eventbus.outbox_deliveries
            set state = 'pending', generation = generation + 1, due_at = statement_timestamp()
            where subscriber = :subscriber and state || '' = 'held'
              and position = (select position from eventbus.outbox_deliveries
                              where subscriber = :subscriber and ordering_key = :ordering_key::text and settled_at is null
                              order by position limit 1)
            returning position, generation, topic""";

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
                .first(row -> new Claim(
                        EventRows.envelope(row, database.environment()),
                        row.getString("payload"),
                        row.getString("ordering_key"),
                        row.getInt("attempt"),
                        row.getInt("attempt") - row.getInt("replayed_after"),
                        Duration.ofMillis(Math.max(0, row.getLong("waited_ms"))),
                        Claim.Backend.read(row)));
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

    /** Frees the delivery that a settled one was holding. */
    Optional<Ticket> releaseNext(String subscriber, @Nullable String orderingKey) {
        return database.sql(RELEASE_NEXT)
                .with("subscriber", subscriber)
                .with("ordering_key", orderingKey)
                .first(row -> new Ticket(
                        subscriber, row.getLong("position"), row.getInt("generation"), row.getString("topic")));
    }
}
