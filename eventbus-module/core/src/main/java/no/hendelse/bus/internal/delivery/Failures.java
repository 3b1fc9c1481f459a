package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.threads.Loop;
import no.hendelse.bus.spi.Wakeup;
import no.hendelse.bus.support.DataSources;

/** The statements about one delivery whose attempt did not settle it. */
final class Failures {
    private static final String FAIL = """
            with failed as (
                update eventbus.outbox_deliveries
                set state   = case when :wait_ms::bigint is null then 'dead' else 'failing' end,
                    died_at = case when :wait_ms::bigint is null then statement_timestamp() end,
                    due_at  = statement_timestamp() + :wait_ms::bigint * interval '1 millisecond',
                    changed_at = case when state = 'failing' then changed_at else statement_timestamp() end,
                    ordering_key = case when :holds_key then ordering_key end,
                    generation = generation + 1, attempts = attempts + 1, last_error = :error,
                    cause = eventbus.cause_of(subscriber, :error), leased_to = null, unfinished_starts = null
                where position = :position and subscriber = :subscriber and generation = :generation and event_seq = :event_seq
                returning position, subscriber, attempts
            )
            insert into eventbus.failed_attempts (position, subscriber, attempt, error, stack_trace)
            select position, subscriber, attempts, :error, :stack_trace from failed""";

    private static final String POSTPONE = """
            update eventbus.outbox_deliveries
            set generation = generation + 1, leased_to = null, unfinished_starts = array_remove(unfinished_starts, :node),
                due_at = statement_timestamp() + :wait_ms::bigint * interval '1 millisecond'
            where position = :position and subscriber = :subscriber and generation = :generation and event_seq = :event_seq""";

    /** A stored subscriber's own rows have version 0, so for it any subscriber's word counts. */
    private static final String KNOWN_ELSEWHERE = """
            select from eventbus.subscriptions
            where topic = :topic and (subscriber = :subscriber or :stored) and version >= :version and eventbus.is_live(seen_at)""";

    private static final String BACKEND_LIVES = "select from pg_stat_activity where pid = :backend";

    private static final String END_BACKEND =
            "select pg_terminate_backend(pid) from pg_stat_activity where pid = :backend and xact_start = :since";

    private final Database database;
    private final Consumer<Wakeup> later;
    private final SubscriberModel subscriber;
    private final Due due;

    Failures(Dispatcher dispatcher, SubscriberModel subscriber, Due due) {
        this.database = dispatcher.database();
        this.later = dispatcher.later();
        this.subscriber = subscriber;
        this.due = due;
    }

    /** Counts the attempt. With no wait the delivery is dead. False if the delivery has moved on. */
    boolean fail(ErrorText error, Optional<Duration> wait, boolean holdsKey) {
        wakeAfterCommit(wait.isPresent() ? Wakeup.Kind.DELIVERY : Wakeup.Kind.DEAD, wait.orElse(Duration.ZERO));
        return due.bind(database.sql(FAIL), subscriber)
                        .with("wait_ms", wait.map(Duration::toMillis).orElse(null))
                        .with("holds_key", holdsKey)
                        .with("error", error.summary())
                        .with("stack_trace", error.stackTrace())
                        .update()
                == 1;
    }

    /** Tries again in a moment, at no attempt. */
    void postpone() {
        wakeAfterCommit(Wakeup.Kind.DELIVERY, Loop.AFTER_OUTAGE);
        due.bind(database.sql(POSTPONE), subscriber)
                .with("node", database.node())
                .with("wait_ms", Loop.AFTER_OUTAGE.toMillis())
                .update();
    }

    /** The extra millisecond is for a broker that rounds the time down. */
    private void wakeAfterCommit(Wakeup.Kind kind, Duration wait) {
        database.afterCommit(() -> later.accept(due.wakeup(
                kind,
                subscriber,
                wait.isZero() ? Instant.EPOCH : Instant.now().plus(wait).plusMillis(1))));
    }

    /** Whether a live node has the handler or the version that this one lacks, as during a rolling deployment. */
    boolean isForAnotherNode() {
        return database.inTransaction(() -> due.bind(database.sql(KNOWN_ELSEWHERE), subscriber)
                .with("stored", subscriber.kind() == SubscriberModel.Kind.STORED)
                .with("topic", due.envelope().topic())
                .with("version", due.envelope().version())
                .first(row -> true)
                .isPresent());
    }

    /**
     * Whether our own database failed the attempt, or kept it waiting. A lost connection to some other database is the
     * handler's failure.
     */
    boolean isOurOutage(Backend backend, Throwable failure, long began) {
        database.requireRoomAfter(failure);
        return database.contact().wasLostSince(began)
                || (DataSources.isOutage(failure)
                        && database.sql(BACKEND_LIVES)
                                .with("backend", backend.pid())
                                .first(row -> true)
                                .isEmpty());
    }

    /** Frees the row if PostgreSQL is still in the attempt's transaction, as when we gave up on a statement that goes on. */
    void end(Backend backend) {
        database.sql(END_BACKEND)
                .with("backend", backend.pid())
                .with("since", backend.since())
                .run();
    }
}
