package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.function.Supplier;
import no.hendelse.bus.internal.relay.Sweep;
import no.hendelse.bus.internal.relay.Wakeups;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.internal.store.Sql;

/** Replays and discards dead letters. Neither waits for the broker. */
@ApplicationScoped
public class DeadLetters {
    private static final String COUNT = """
            select count(*) from eventbus.dead_letters(:topic, :subscriber, :event_id, :since, :until)""";

    private static final String REPLAY = """
            update eventbus.outbox_deliveries d
            set state = 'pending', generation = generation + 1, replayed_after = attempts,
                due_at = statement_timestamp(), unsent = true, died_at = null, alarmed = false
            from eventbus.dead_letters(:topic, :subscriber, :event_id, :since, :until) picked
            where (d.position, d.subscriber) = (picked.position, picked.subscriber) and d.state = 'dead'""";

    private static final String DISCARD = """
            update eventbus.outbox_deliveries d
            set state = 'discarded', generation = generation + 1, settled_at = statement_timestamp(),
                discard_reason = :reason
            from eventbus.dead_letters(:topic, :subscriber, :event_id, :since, :until) picked
            where (d.position, d.subscriber) = (picked.position, picked.subscriber) and d.state = 'dead'""";

    @Inject
    Databases databases;

    @Inject
    KnownNames names;

    @Inject
    Wakeups wakeups;

    public int count(DeadLetterFilter filter) {
        return databases
                .current()
                .inTransaction(() ->
                        statement(COUNT, filter).first(row -> row.getInt(1)).orElseThrow());
    }

    /** Runs them again from the start of the retry schedule, and returns how many. */
    public int replay(DeadLetterFilter filter) {
        return change(() -> statement(REPLAY, filter).update());
    }

    /** Gives up on them, which frees the deliveries that they hold, and returns how many. */
    public int discard(DeadLetterFilter filter, String reason) {
        String why = requireReason(reason);
        return change(() -> {
            int discarded = statement(DISCARD, filter).with("reason", why).update();
            Sweep.releaseUnblocked(databases.current());
            return discarded;
        });
    }

    static String requireReason(String reason) {
        if (reason.isBlank()) {
            throw new InvalidRequest("reason is needed: say why these events may go unhandled");
        }
        return reason.strip();
    }

    private int change(Supplier<Integer> work) {
        Database database = databases.current();
        return database.inTransaction(() -> {
            database.afterCommit(() -> wakeups.wake(database.environment()));
            wakeups.awaitHandlersAfterCommit(database.environment());
            return work.get();
        });
    }

    private Sql statement(String text, DeadLetterFilter filter) {
        return databases
                .current()
                .sql(text)
                .with("topic", names.topic(filter.topic()))
                .with("subscriber", names.subscriber(filter.subscriber()))
                .with("event_id", filter.eventId())
                .with("since", filter.since())
                .with("until", filter.until());
    }
}
