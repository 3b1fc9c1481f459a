package no.hendelse.bus.internal.delivery;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.errors.ErrorText;
import no.hendelse.bus.internal.store.Database;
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
                    cause = eventbus.cause_of(subscriber, :error), leased_to = null, unfinished_starts = null,
                    throttled_ms = 0, parked = false
                where %s
                returning position, subscriber, attempts
            )
            insert into eventbus.failed_attempts (position, subscriber, attempt, error, stack_trace)
            select position, subscriber, attempts, :error, :stack_trace from failed""".formatted(DeliveryRow.AS_READ);

    private static final String POSTPONE = """
            update eventbus.outbox_deliveries
            set generation = generation + 1, leased_to = null, unfinished_starts = array_remove(unfinished_starts, :node),
                due_at = statement_timestamp() + :wait_ms::bigint * interval '1 millisecond'
            where %s""".formatted(DeliveryRow.AS_READ);

    /** A stored subscriber's own rows have version 0, so for it any subscriber's word counts. */
    private static final String KNOWN_ELSEWHERE = """
            select from eventbus.subscriptions
            where topic = :topic and (subscriber = :subscriber or :stored) and version >= :version and eventbus.is_live(seen_at)""";

    private final Database database;
    private final Consumer<Wakeup> later;
    private final SubscriberModel subscriber;
    private final DeliveryRow row;
    private final Envelope event;

    Failures(Dispatcher dispatcher, SubscriberModel subscriber, DeliveryRow row, Envelope event) {
        this.database = dispatcher.database();
        this.later = dispatcher.later();
        this.subscriber = subscriber;
        this.row = row;
        this.event = event;
    }

    /** Counts the attempt. With no wait the delivery is dead. False if the delivery has moved on. */
    boolean fail(ErrorText error, Optional<Duration> wait, boolean holdsKey) {
        wakeAfterCommit(
                wait.isPresent() ? Wakeup.Kind.DELIVERY : Wakeup.Kind.DEAD, wait.orElse(Duration.ZERO), row.position());
        return row.bind(database.sql(FAIL))
                        .with("wait_ms", wait.map(Duration::toMillis).orElse(null))
                        .with("holds_key", holdsKey)
                        .with("error", error.summary())
                        .with("stack_trace", error.stackTrace())
                        .update()
                == 1;
    }

    /** Tries again after the wait, at no attempt. The lane then reads from the start, since the whole subscriber may have waited. */
    void postpone(Duration wait) {
        wakeAfterCommit(Wakeup.Kind.DELIVERY, wait, 0);
        row.bind(database.sql(POSTPONE))
                .with("node", database.node())
                .with("wait_ms", wait.toMillis())
                .update();
    }

    /** The extra millisecond is for a broker that rounds the time down. */
    private void wakeAfterCommit(Wakeup.Kind kind, Duration wait, long from) {
        database.afterCommit(() -> {
            Instant time =
                    wait.isZero() ? Instant.EPOCH : Instant.now().plus(wait).plusMillis(1);
            later.accept(new Wakeup(kind, event.topic(), from, List.of(row.subscriber()), time));
        });
    }

    /** Whether a live node has the handler or the version that this one lacks, as during a rolling deployment. */
    boolean isForAnotherNode() {
        return database.inTransaction(() -> row.bind(database.sql(KNOWN_ELSEWHERE))
                .with("stored", subscriber.kind() == SubscriberModel.Kind.STORED)
                .with("topic", event.topic())
                .with("version", event.version())
                .exists());
    }

    /**
     * Whether our own database failed the attempt, or kept it waiting. A lost connection to some other database is the
     * handler's failure.
     */
    boolean isOurOutage(Backend backend, Throwable failure, long began) {
        database.requireRoomAfter(failure);
        return database.contact().wasLostSince(began) || (DataSources.isOutage(failure) && !backend.lives(database));
    }
}
