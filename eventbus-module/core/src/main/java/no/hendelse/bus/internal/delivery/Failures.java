package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.util.Optional;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.support.DataSources;

/** The statements that record what became of an attempt that did not settle. Each asks the relay for a message. */
final class Failures {
    private static final String FAIL = """
            with failed as (
                update eventbus.outbox_deliveries
                set state   = case when :wait_ms::bigint is null then 'dead' else 'failing' end,
                    died_at = case when :wait_ms::bigint is null then statement_timestamp() end,
                    due_at  = statement_timestamp() + :wait_ms::bigint * interval '1 millisecond',
                    changed_at = case when state = 'failing' then changed_at else statement_timestamp() end,
                    generation = generation + 1, attempts = attempts + 1, last_error = :error, unsent = true,
                    cause = eventbus.cause_of(subscriber, :error), started = false, unfinished_starts = null
                where position = :position and subscriber = :subscriber and generation = :generation
                  and state in ('pending', 'failing')
                returning position, subscriber, attempts
            )
            insert into eventbus.failed_attempts (position, subscriber, attempt, error, stack_trace)
            select position, subscriber, attempts, :error, :stack_trace from failed""";

    private static final String POSTPONE = """
            update eventbus.outbox_deliveries
            set generation = generation + 1, unsent = true, unfinished_starts = array_remove(unfinished_starts, :node),
                due_at = statement_timestamp() + :wait_ms::bigint * interval '1 millisecond'
            where position = :position and subscriber = :subscriber and generation = :generation
              and state in ('pending', 'failing')""";

    private static final String HOLD_NOTHING = """
            update eventbus.outbox_deliveries set ordering_key = null
            where position = :position and subscriber = :subscriber and generation = :generation""";

    /** An endpoint's own rows have version 0, so for it any subscriber's word counts. */
    private static final String KNOWN_ELSEWHERE = """
            select from eventbus.subscriptions
            where topic = :topic and (subscriber = :subscriber or :subscriber like 'endpoint.%') and version >= :version
              and eventbus.is_live(seen_at)""";

    private static final String BACKEND_LIVES = "select from pg_stat_activity where pid = :backend";

    private static final String END_BACKEND =
            "select pg_terminate_backend(pid) from pg_stat_activity where pid = :backend and xact_start = :since";

    private final Database database;

    Failures(Database database) {
        this.database = database;
    }

    /** Counts the attempt. With no wait the delivery is dead. */
    boolean fail(Ticket ticket, ErrorText error, Optional<Duration> wait) {
        return ticket.bind(database.sql(FAIL))
                        .with("wait_ms", wait.map(Duration::toMillis).orElse(null))
                        .with("error", error.summary())
                        .with("stack_trace", error.stackTrace())
                        .update()
                == 1;
    }

    /** Tries again later, at no attempt. */
    void postpone(Ticket ticket, Duration wait) {
        ticket.bind(database.sql(POSTPONE))
                .with("node", database.node())
                .with("wait_ms", wait.toMillis())
                .update();
    }

    /** For a topic that the subscriber no longer hears. Its other topics must not stop behind an event that it would not see. */
    void holdNothing(Ticket dead) {
        dead.bind(database.sql(HOLD_NOTHING)).update();
    }

    /** Whether a live node has the handler or the version that this one lacks, as during a rolling deployment. */
    boolean isForAnotherNode(Ticket ticket, int version) {
        return ticket.bind(database.sql(KNOWN_ELSEWHERE))
                .with("topic", ticket.topic())
                .with("version", version)
                .first(row -> true)
                .isPresent();
    }

    /**
     * Whether our own database failed the attempt, or kept it waiting. A lost connection to some other database is the
     * handler's failure.
     */
    boolean isOurOutage(Claim.Backend backend, Throwable failure, long began) {
        return database.contact().wasLostSince(began)
                || (DataSources.isUnreachable(failure)
                        && database.sql(BACKEND_LIVES)
                                .with("backend", backend.pid())
                                .first(row -> true)
                                .isEmpty());
    }

    /** Frees the row if PostgreSQL is still in the attempt's transaction, as when we gave up on a statement that goes on. */
    void end(Claim.Backend backend) {
        database.sql(END_BACKEND)
                .with("backend", backend.pid())
                .with("since", backend.since())
                .run();
    }
}
